#!/usr/bin/env bash
# Takes pictures of the window. It needs Xvfb, openbox, xdotool and ImageMagick.
#   docs/screenshots.sh                      remakes the manual's pictures in docs/images
#   docs/screenshots.sh FOLDER [SCENE...]    every kind of source, or those named, in each of LOOKS
#   docs/screenshots.sh --film FILE          the README's animation alone
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
samples=$root/sources/src/test/resources
work=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null || true; rm -rf "$work"' EXIT

# A look is a theme, a size in points and a scale.
: "${LOOKS:=dark-1280x720-1 light-1280x720-1 dark-1920x1080-1 light-1920x1080-1 dark-1280x720-2 light-1280x720-2}"
scenes=(start simulation pair server regions log finding comparison condition dump flight running leaks process frozen object followed survivors tuningfork openj9 snapshot snapshots palette cheney why ring barrier lost regional editor presenting side_by_side scale homework c caught json objects guile difference)

jar=${HEAPSPY_JAR:-$root/client/target/heapspy.jar}
[ -n "${HEAPSPY_JAR:-}" ] || "$root/heapspy" --version >/dev/null
Xvfb -displayfd 3 -screen 0 3840x2160x24 -nolisten tcp 3>"$work/display" 2>/dev/null &
started+=($!)
until [ -s "$work/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$work/display")
export DISPLAY
openbox >/dev/null 2>&1 &
started+=($!)

# show ARGUMENT...: opens the window in the current look, and waits until it has settled.
show() {
    local settings=$work/settings/.java/.userPrefs/org/heapspy
    mkdir -p "$settings"
    cat >"$settings/prefs.xml" <<END
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "http://java.sun.com/dtd/preferences.dtd">
<map MAP_XML_VERSION="1.0">
<entry key="theme" value="$theme"/><entry key="width" value="${size%x*}"/><entry key="height" value="${size#*x}"/>
</map>
END
    java -XX:TieredStopAtLevel=1 -Djava.util.prefs.userRoot="$work/settings" -Dsun.java2d.uiScale="$scale" -jar "$jar" "$@" &
    shown=$!
    started+=("$shown")
    window=$(timeout 60 xdotool search --sync --onlyvisible --pid "$shown" --name heapspy | tail -n 1)
    xdotool mousemove 0 0 windowactivate --sync "$window"
    sleep "${SETTLE:-3}"
}

keys() { xdotool key --delay 60 "$@"; sleep 0.7; }
repeat() { xdotool key --delay 40 --repeat "$1" "$2"; sleep 0.7; }

# click X Y: at so many thousandths of the window's width and height.
click() {
    eval "$(xdotool getwindowgeometry --shell "$window")"
    xdotool mousemove --window "$window" $(($1 * WIDTH / 1000)) $(($2 * HEIGHT / 1000)) click 1 mousemove 0 0
    sleep 0.7
}

run_command() { keys ctrl+p; sleep 0.5; xdotool type "$1"; keys Return; }

start() { show; sleep 4; }
simulation() { show sim:generational,heap=2m --count 330; keys bracketright bracketright bracketright bracketright; sleep 3; repeat 12 Left; click 300 400; }
pair() { show sim:mark-sweep,workload=fragment,heap=64k sim:mark-compact,workload=fragment,heap=64k; repeat 6 bracketright; sleep 5; }
server() { show "$root/protocol/src/test/resources/gcspy/mmtk-semispace.wire"; keys End; repeat 3 Left; }
regions() { show "$samples/hotspot/g1-regions-jdk25.log.gz"; keys End; repeat 9 Left; click 200 200; }
humongous() { show "$samples/hotspot/g1-regions-jdk25.log.gz"; sleep 1; click 150 778; }
log() { show "$samples/ailments/crowded-g1-jdk17.log.gz"; click 300 400; }
finding() { show "$samples/ailments/leak-g1-jdk17.log.gz"; click 150 778; }
comparison() { show "$samples/ailments/crowded-g1-jdk17.log.gz" "$samples/ailments/healthy-g1-jdk17.log.gz"; }
condition() { regions; keys ctrl+f; sleep 0.7; xdotool type "Type = Old and Used > 512KB"; keys Return ctrl+f; sleep 0.7; xdotool type "gc.pause > 5ms and gc.s"; }
dump() {
    [ -e "$work/whole-table-1.hprof" ] || JAVA_TOOL_OPTIONS=-Dcase=whole-table "$root/benchmarks/run" verdicts "$work" >/dev/null
    show "$work/whole-table-1.hprof"
    sleep 3
    run_command "Threads tab"
    sleep 1
    click 156 715
    sleep 1
}
flight() { show "$samples/hotspot/parallel-jdk25.jfr.gz"; click 400 400; }
tuningfork() { show "$samples/tuningfork/genms-3.1.1.trace.gz"; click 600 640; }
openj9() { show "$samples/openj9/gencon.verbosegc.xml.gz"; click 400 400; }
snapshot() { show "$samples/netbeans/liveness-stacks-b.nps"; }
snapshots() { show "$samples/netbeans/liveness-stacks-a.nps" "$samples/netbeans/liveness-stacks-b.nps"; }
palette() { regions; keys ctrl+p; sleep 0.5; xdotool type "li"; }
scale() { show --lesson "${LESSON:-concurrent-copying}"; click 815 100; sleep 6; }
side_by_side() { show --lesson generational-barrier; repeat 9 Next; keys F11; sleep 2; }
cheney() { show --lesson semispace; repeat 5 Next; }
why() { show --lesson reachability; keys Next v i shift+Left shift+Left shift+Left shift+Left; }
ring() { show --lesson leaked-cycles; repeat 7 Next; }
barrier() { show --lesson generational-barrier; repeat 8 Next; }
lost() { show --lesson lost-object; keys End; }
regional() { show --lesson regions; keys End; repeat 4 Prior; }
editor() { show "sim:refcount,script=$root/docs/homework/ring.gc"; keys End; }
presenting() { show --lesson mark-sweep; repeat 6 Next; keys F11; sleep 2; }
c() {
    cc -pthread -I"$root/protocol/c" -o "$work/marksweep" "$root/docs/examples/marksweep.c"
    "$work/marksweep" >/dev/null &
    started+=($!)
    after() { kill "${started[-2]}"; }
    show localhost:3000
    keys space
}
caught() {
    cc -pthread -I"$root/protocol/c" -o "$work/cheney" "$root/docs/examples/cheney.c"
    "$work/cheney" 3000 bug &
    started+=($!)
    after() { kill "${started[-2]}" 2>/dev/null || true; }
    show localhost:3000
}
objects() { python3 "$root/docs/examples/objects.py" bug >"$work/objects.jsonl" 2>/dev/null || true; show "$work/objects.jsonl"; }
json() { python3 "$root/docs/examples/lines.py" >"$work/lines.jsonl"; show "$work/lines.jsonl"; keys End; repeat 12 Left; }
guile() {
    cc -O2 -shared -fPIC -o "$work/spy.so" "$root/protocol/c/boehm.c" -lgc -lpthread
    HEAPSPY_WAIT=1 LD_PRELOAD=$work/spy.so command guile -c '(do ((i 0 (+ i 1))) ((= i 10000)) (iota 1000))' &
    show localhost:3000
}
difference() { show sim:mark-sweep,heap=256k sim:mark-sweep,heap=256k,seed=2 --count 60; sleep 4; keys ctrl+shift+d; }
homework() { show "sim:$root/docs/homework/CopyingCollector.java" --count 60; sleep 6; }

running() {
    javac -d "$work" "$root/docs/examples/Orders.java"
    java "-XX:+Use${COLLECTOR:-G1}GC" -Xms256m -Xmx256m -Xmn96m -cp "$work" Orders 2>/dev/null &
    program=$!
    started+=("$program")
    after() { kill "$program"; }
    sleep 3
    show "pid:$program"
}
leaks() {
    javac -d "$work" "$root/protocol/src/test/resources/programs/Incidents.java"
    java -XX:+UseG1GC -Xmx128m -Xmn24m -cp "$work" Incidents drip >/dev/null &
    program=$!
    started+=("$program")
    after() { kill "$program"; }
    sleep 3
    show "pid:$program"
    run_command "Find leaks in 10 s"
    sleep 18
}
process() {
    javac -d "$work" "$root/protocol/src/test/resources/programs/OffHeap.java"
    java -XX:+UseG1GC -Xmx128m -XX:MaxDirectMemorySize=1g -cp "$work" OffHeap drip >/dev/null &
    program=$!
    started+=("$program")
    after() { kill "$program"; }
    sleep 1
    show "pid:$program"
    sleep 20
    run_command "Find the owners"
    sleep 4
}
frozen() { running; keys space; sleep 3; keys Right; sleep 5; }
object() { frozen; run_command "Go to a tile"; sleep 0.5; xdotool type 230; keys Return o; sleep 1; click 335 240; sleep 2; }
followed() { object; keys Right; sleep 4; }
survivors() { frozen; run_command "Go to a tile"; sleep 0.5; xdotool type 230; keys Return Right; sleep 3; run_command "Survival tab"; sleep 1; }

# take SCENE LOOK FILE
take() {
    IFS=- read -r theme size scale <<<"$2"
    after() { :; }
    "$1"
    sleep 1
    import -screen -window "$window" "PNG24:$3"
    kill "$shown"
    wait "$shown" || true
    after
}

# shoot HUNDREDTHS: adds the window to the frames of an animation.
shoot() {
    import -screen -window "$window" "$work/frame${#frames[@]}.ppm"
    frames+=(-delay "$1" "$work/frame${#frames[@]}.ppm")
}

# rewind FILE: a collection is stepped backwards.
rewind() {
    IFS=- read -r theme size scale <<<light-1280x720-1
    local frames=()
    # The status bar shows the scenario's path.
    cd "$root"
    show sim:mark-compact,script=docs/homework/ring.gc
    keys End; sleep 2; shoot 200
    for _ in {1..14}; do keys Left; shoot 110; done
    convert "${frames[@]}" -loop 0 +dither -layers optimize "$1"
    kill "$shown"
    wait "$shown" || true
}

# film FILE: a real JVM fills eden, is frozen, and one object of it is followed through a collection.
film() {
    IFS=- read -r theme size scale <<<dark-1280x720-1
    local frames=()
    running
    for _ in {1..12}; do shoot 20; done
    keys space; sleep 3; keys Right; sleep 5; shoot 200
    run_command "Go to a tile"; sleep 0.5; xdotool type 230; keys Return; sleep 1; shoot 150
    keys o; sleep 1; shoot 150
    click 335 240; sleep 2; shoot 350
    keys Right; sleep 8; shoot 450
    convert "${frames[@]}" -loop 0 +dither -layers optimize "$1"
    kill "$shown"
    wait "$shown" || true
    after
}

if [ "${1:-}" = --film ]; then
    film "$2"
elif [ $# -gt 0 ]; then
    folder=$1
    shift
    [ $# -eq 0 ] || scenes=("$@")
    mkdir -p "$folder"
    for scene in "${scenes[@]}"; do
        for look in $LOOKS; do take "$scene" "$look" "$folder/$scene-$look.png"; done
    done
else
    images=$root/docs/images
    film "$images/live.gif"
    rewind "$images/backwards.gif"
    take simulation dark-1280x720-1 "$images/window-dark.png"
    take finding light-1280x720-1 "$images/window-light.png"
    take humongous dark-1280x720-1 "$images/g1.png"
    take caught light-1280x720-1 "$images/caught.png"
    take leaks light-1280x720-1 "$images/leaks.png"
    take process light-1280x720-1 "$images/process.png"
    take dump dark-1280x720-1 "$images/dump.png"
    take pair light-1280x720-1 "$images/fragmentation.png"
fi
