# Whoever points find_package here wants this folder, whichever NVBench the project asks for.
set(PACKAGE_VERSION 0.1.0)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
set(PACKAGE_VERSION_EXACT TRUE)
