from crib._oracle.chances import odds as odds
