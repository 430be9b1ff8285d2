#!/bin/bash
# Removes what install.sh added.
set -euo pipefail

deploy=$(dirname "$(realpath "$0")")
# shellcheck source=deploy/common.sh
source "$deploy/common.sh"

usage() {
    cat <<END
Usage: sudo $0 [--purge]

Remove Genius, and keep its settings and records.

  --purge  also delete ${settings%/*}, $state and the user genius
END
}

purge=false
for option; do
    case $option in
    --purge) purge=true ;;
    -h | --help) usage && exit ;;
    *) die "there is no option $option. See --help." ;;
    esac
done

begin
if [[ -e $unit ]]; then systemctl disable --quiet --now genius; fi
rm -rf "$unit" "$command" "$prefix"
systemctl daemon-reload
say "Removed the service, the command and $prefix."
python3 "$deploy/boot_files.py" "$boot"

if $purge; then
    rm -rf "${settings%/*}" "$state"
    if getent passwd genius >/dev/null; then
        # userdel leaves a group that has other members.
        gpasswd --members '' genius
        userdel genius
    fi
    say "Deleted the settings, the records and the user genius."
else
    say "Kept the settings in ${settings%/*} and the records in $state."
fi
