"""Prints libsoup's base domain for each argument, or `-`."""

import ctypes
import os
import sys

base_domain = ctypes.CDLL("libsoup-3.0.so.0").soup_tld_get_base_domain
base_domain.restype = ctypes.c_char_p
for name in map(os.fsencode, sys.argv[1:]):
    sys.stdout.buffer.write((base_domain(name, None) or b"-") + b"\n")
