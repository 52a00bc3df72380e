# The tables of the rules, filled on import and never changed, and the choice of vector path.

from os import environ

from crib.core.players.medium cimport fill_medium
from crib.core.rules.multisets cimport fill_multisets
from crib.core.rules.play cimport fill_play
from crib.core.rules.show cimport fill_show
from crib.core.rules.tables cimport AVX2, AVX512, PORTABLE, Tables, widest_path

cdef extern from "dispatch.h":
    const char* CRIB_PORTABLE_NAME

cdef Tables tables
# Tables that are filled later are filled in this critical section, which is the GIL if there is
# one. Nothing in it may call Python, which could let another thread in.
cdef object FILLING = object()
cdef dict PATH_NUMBERS = {CRIB_PORTABLE_NAME.decode(): PORTABLE, "avx2": AVX2, "avx512": AVX512}
cdef str forced_path = environ.get("CRIB_SIMD", "").strip().lower()

PATHS = tuple([name for name, number in PATH_NUMBERS.items() if number <= widest_path()])

tables.path = PATH_NUMBERS[forced_path] if forced_path in PATHS else widest_path()
fill_multisets(&tables)
fill_show(&tables)
fill_play(&tables)
fill_medium(&tables)


def path():
    return [name for name in PATHS if PATH_NUMBERS[name] == tables.path][0]


def use_path(str name):
    require(name in PATHS)
    tables.path = PATH_NUMBERS[name]
