"""PyInstaller cannot see hard's tables, nor the modules that crib loads by name."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

datas = collect_data_files("crib", includes=["*.tables"])
hiddenimports = collect_submodules("crib", lambda name: not name.startswith("crib._pyinstaller"))
