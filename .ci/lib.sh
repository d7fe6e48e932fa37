# Sourced by each check: goes to the project's root, and gives the shared settings and helpers.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Debug information only slows these builds.
export CARGO_PROFILE_DEV_DEBUG=0 CARGO_INCREMENTAL=0

step() {
    echo "== [${0##*/} ${SECONDS}s] $*"
    "$@"
}

# Installs those of these Debian packages that are missing.
need_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    if ((${#missing[@]})); then
        step apt-get update -qq
        step env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
    fi
}

# Stops unless PSL_TRIE_TEST_DATA has every file in the table of docs/testing.md, and names the source of each that it lacks.
need_public_data() {
    local file source missing=""
    while IFS='|' read -r _ file source _; do
        file=${file//[\` ]/}
        [[ -f ${PSL_TRIE_TEST_DATA:-}/$file ]] || missing+="  $file:$source"$'\n'
    done < <(grep -E '^\| `(conformance|corpus)/' docs/testing.md)
    if [[ $missing ]]; then
        printf 'These checks need public data that the project does not hold. PSL_TRIE_TEST_DATA (%s) lacks, from GitHub:\n%s' \
            "${PSL_TRIE_TEST_DATA:-not set}" "$missing" >&2
        echo 'Put the files in one folder, and set PSL_TRIE_TEST_DATA to it. docs/testing.md has their licences.' >&2
        exit 1
    fi
}
