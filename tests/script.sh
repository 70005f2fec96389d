# What the scripts that test programs share. They run in a scratch folder.
# shellcheck shell=sh disable=SC2034,SC2154
pumice=$builddir/pumice
samples=$srcdir/matrices/samples
cases=$srcdir/tests/cases

scratch=${TMPDIR:-/tmp}/pumice-script-$$
mkdir "$scratch" && cd "$scratch" || exit
trap 'cd / && rm -rf "$scratch"' EXIT

# solve ARGUMENT...: leaves the exit status in $status, and the output in the files out and err.
solve() {
    "$pumice" solve "$@" >out 2>err
    status=$?
}

# verdict NAME: reports on the command before it.
verdict() {
    # shellcheck disable=SC2181
    if [ $? = 0 ]; then
        echo "ok $PUMICE_BACKEND $1"
    else
        echo "not ok $PUMICE_BACKEND $1 # status $status: $(cat out err | tr '\n' ' ')"
    fi
}

# need_backend NAME: ends the script with a skip if the back end is absent.
need_backend() {
    solve "$samples/wind.mtx" --maxiter 1
    if grep -Eq 'no usable GPU|built without CUDA' err; then
        echo "ok $PUMICE_BACKEND $1 # SKIP $(cat err)"
        exit
    fi
}

# field KEY: the value in the JSON object in out.
field() {
    sed -n "s/.*\"$1\": \"*\([^,\"}]*\).*/\1/p" out
}

# at_most NUMBER LIMIT
at_most() {
    LC_ALL=C awk -v a="$1" -v b="$2" 'BEGIN { exit !(a ~ /^[0-9]/ && a + 0 <= b + 0) }'
}

# close_to ACTUAL EXPECTED TOLERANCE: compares two array files, relative to the largest value.
close_to() {
    LC_ALL=C awk -v tolerance="$3" '
        function abs(x) { return x < 0 ? -x : x }
        FNR == 1 { file++; sized = 0 }
        { sub(/\r$/, "") }
        /^%/ || !NF || !sized++ { next }
        $1 !~ /^[-+]?[0-9.]/ { broken = 1 }
        { n = ++count[file]; re[file, n] = $1; im[file, n] = $2 }
        END {
            for (i = 1; i <= count[2]; i++) {
                error = abs(re[1, i] - re[2, i]) + abs(im[1, i] - im[2, i])
                size = abs(re[2, i]) + abs(im[2, i])
                if (error > worst) worst = error
                if (size > largest) largest = size
            }
            exit broken || !count[2] || count[1] != count[2] || worst > tolerance * largest
        }' "$1" "$2"
}
