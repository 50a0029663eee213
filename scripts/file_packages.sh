# The Debian and Ubuntu packages that the readers, writers and tools need. Sourced by common.sh.
file_packages=(libfmt-dev libfast-float-dev libcli11-dev nlohmann-json3-dev libpugixml-dev pkg-config
  libdeflate-dev liblz4-dev liblzma-dev)
