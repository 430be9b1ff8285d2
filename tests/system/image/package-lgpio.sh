#!/bin/sh
# Makes python3-lgpio.deb from the source release beside this script.
set -eu
cd "$(dirname "$0")"
tar -xf lgpio-*.tar.gz --strip-components 1
# PYPI=1 links the C library in.
PYPI=1 CFLAGS="-O2 -w" python3 setup.py --quiet build_ext --inplace
modules=deb/usr/lib/python3/dist-packages
mkdir -p $modules deb/DEBIAN
cp lgpio.py _lgpio*.so $modules
python3 -m compileall -q $modules
cat >deb/DEBIAN/control <<END
Package: python3-lgpio
Version: 0.2.2
Architecture: $(dpkg --print-architecture)
Maintainer: none
Description: lgpio, built for the system test
END
dpkg-deb --build deb python3-lgpio.deb
