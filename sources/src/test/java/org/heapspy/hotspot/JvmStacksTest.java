package org.heapspy.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.heapspy.file.FileSource;
import org.heapspy.hotspot.live.JvmObjectsSource;
import org.heapspy.hotspot.live.Sampling;
import org.heapspy.javaheap.JavaHeap;
import org.heapspy.javaheap.JavaThread;
import org.heapspy.javaheap.RawHeap;
import org.heapspy.javaheap.StackChunks;
import org.heapspy.model.ObjectGraph;
import org.heapspy.model.Omission;
import org.heapspy.model.Readings;
import org.heapspy.model.Root;
import org.heapspy.model.StackFrame;
import org.heapspy.source.FrozenHeap;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.testing.Collected;
import org.heapspy.testing.GuestJvm;
import org.heapspy.testing.Jdks;
import org.heapspy.testing.Programs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@Tag("slow")
class JvmStacksTest {
    private static final Pattern PRINTED_FRAME = Pattern.compile("(?m)^\tat (\\S+?)\\([^:\n]*(?::(\\d+))?\\)$");
    private static final List<String> PLATFORM = List.of("parked", "initialising", "deoptimised", "waiting", "blocked");
    private static final List<String> VIRTUAL = List.of("virtual", "virtual-new", "virtual-blocked", "virtual-mounted");
    private static final String HELD = "Stacks$Held";

    @TempDir
    Path folder;

    private Process jvm;

    @AfterEach
    void endTheJvm() {
        if (jvm != null) {
            jvm.destroyForcibly().onExit().join();
        }
    }

    static Stream<Arguments> jvms() throws IOException {
        return jdks().stream()
                .flatMap(jdk -> Stream.of(
                                "-Xint -XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1 -XX:+UseParallelGC -XX:-UseCompressedOops",
                                "-XX:-TieredCompilation -XX:+UseG1GC")
                        .map(options -> Arguments.of(jdk, options)));
    }

    static List<Path> jdks() throws IOException {
        return GuestJvm.jdks();
    }

    @ParameterizedTest
    @MethodSource("jvms")
    void framesAndLocalsAgreeWithTheThreadDumpAndTheHeapDump(Path jdk, String options) throws Exception {
        start(jdk, options.split(" "));
        Path file = folder.resolve("stacks.hprof");
        assertThat(Jdks.jcmd(jdk, jvm.pid(), "GC.heap_dump", "-all", file.toString()))
                .contains("created");
        JavaHeap frozen = frozen();
        plantedLocalsAreInTheirFrames(frozen);

        String printed = Jdks.jcmd(jdk, jvm.pid(), "Thread.print");
        for (String name : PLATFORM) {
            String stack = printed.substring(printed.indexOf('"' + name + '"')).split("\n\n", 2)[0];
            assertThat(named(frozen, name).frames().stream().map(JvmStacksTest::textOf))
                    .containsExactlyElementsOf(PRINTED_FRAME
                            .matcher(stack)
                            .results()
                            .map(frame -> frame.group(1) + ":" + frame.group(2))
                            .toList());
        }

        JavaHeap dump = heapOf(new FileSource(file));
        boolean hasVirtualStacks = !dump.omissions().contains(Omission.PARKED_STACKS);
        for (JavaThread theirs : dump.threads()) {
            if (hasVirtualStacks || PLATFORM.contains(theirs.name())) {
                JavaThread ours = named(frozen, theirs.name());
                // A dump leaves out the frames that a mounted thread still has in the heap.
                int shown = (theirs.name().equals("virtual-mounted") ? theirs : ours)
                        .frames()
                        .size();
                assertThat(ours.frames().subList(0, shown)).as(theirs.name()).isEqualTo(theirs.frames());
                assertThat(localsOf(frozen, ours)).as(theirs.name()).containsAll(localsOf(dump, theirs));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void anAllocationSamplerHidesNoObjectAndItsGlobalReferenceIsARoot(Path jdk) throws Exception {
        Path agent = Programs.build(
                "cc -std=c99 -shared -fPIC -isystem " + Jdks.OURS.resolve("include") + " -isystem "
                        + Jdks.OURS.resolve("include/linux"),
                Path.of("../protocol/src/test/resources/programs/sampler.c"),
                folder.resolve("sampler.so"));
        start(jdk, "-Xint", "-XX:+UseSerialGC", "-agentpath:" + agent);
        JavaHeap heap = frozen();
        assertThat(heap.omissions()).doesNotContain(Omission.UNREAD_OBJECTS);
        assertThat(heap.graph().roots())
                .filteredOn(root -> root.kind() == Root.Kind.JNI_GLOBAL)
                .extracting(root -> heap.classOf(root.object()).name())
                .containsOnlyOnce(HELD)
                .as("the errors that the JVM keeps ready")
                .containsAnyOf("java.lang.ArithmeticException", "java.lang.Object[]");
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void aThreadThatIsStoppedInACompiledLoopHasItsLocalsInRegisters(Path jdk) throws Exception {
        start(jdk, "-XX:-TieredCompilation", "-XX:+UseSerialGC", "-Dspin=true");
        JavaHeap heap = frozen();
        assertThat(named(heap, "spinning").frames().get(0).method()).isEqualTo("spin");
        plantedLocalsAreInTheirFrames(heap);
    }

    @Test
    void virtualThreadsAreReadOneTileAtATime() throws Exception {
        start(Jdks.of(25), "-Xint", "-XX:+UseG1GC");
        try (var watched = new SampledJvm(jvm, Sampling.only(30))) {
            FrozenHeap frozen = watched.pause();
            JavaHeap whole = SampledJvm.objectsOf(frozen);
            for (String type : List.of(JavaHeap.VIRTUAL_THREAD, StackChunks.CLASS, "java.lang.Class")) {
                int object = instances(whole, type).findFirst().orElseThrow();
                long address = whole.graph().address(object);
                var tile = (JavaHeap) frozen.withObjectsAround(address).objects();
                int found = tile.graph().startingAt(address);
                assertThat(tile.classOf(found).name()).isEqualTo(type);
                assertThat(tile.graph().bytes(found)).isEqualTo(whole.graph().bytes(object));
                assertThat(tile.threads()).isEmpty();
                assertThat(tile.omissions()).contains(Omission.OTHER_TILES).doesNotContain(Omission.UNREAD_OBJECTS);
            }
        }
    }

    private static void plantedLocalsAreInTheirFrames(JavaHeap heap) {
        boolean hasVirtual = instances(heap, JavaHeap.VIRTUAL_THREAD).findAny().isPresent();
        assertThat(heap.threads().stream().filter(JavaThread::virtual).map(JavaThread::name))
                .containsExactlyInAnyOrderElementsOf(hasVirtual ? VIRTUAL : List.of());
        assertThat(heap.threads().stream().flatMap(thread -> thread.locals().stream()))
                .as("words of frames that were not walked")
                .noneMatch(local -> local.depth() == RawHeap.ABSENT);
        List<String> usual = List.of("inlined", "branching", "outer", "outer", "outer");
        Map<String, List<String>> unusual = Map.of(
                "spinning",
                List.of("spin"),
                "deoptimised",
                Stream.concat(Stream.of("stepping"), usual.stream()).toList());
        for (JavaThread thread : heap.threads()) {
            if (PLATFORM.contains(thread.name()) || unusual.containsKey(thread.name()) || thread.virtual()) {
                assertThat(thread.locals().stream()
                                .filter(local -> local.kind() == Root.Kind.LOCAL_VARIABLE
                                        && heap.classOf(local.object()).name().equals(HELD))
                                .distinct())
                        .as(thread.name())
                        .allSatisfy(local -> assertThat(heap.text(heap.reference(local.object(), "method"), 20))
                                .contains(thread.frames().get(local.depth()).method()))
                        .map(local -> thread.frames().get(local.depth()).method())
                        .isEqualTo(unusual.getOrDefault(thread.name(), usual));
            }
        }
    }

    private void start(Path jdk, String... options) throws IOException {
        Jdks.compile("Stacks", 17, folder);
        List<String> line = new ArrayList<>(List.of(
                jdk.resolve("bin/java").toString(),
                "-Xmx64m",
                "-Xmn32m",
                "-Xbatch",
                "-Djdk.virtualThreadScheduler.parallelism=3"));
        line.addAll(List.of(options));
        line.addAll(List.of("-cp", folder.toString(), "Stacks", "1"));
        jvm = Jdks.start(line, folder, "ready");
    }

    private JavaHeap frozen() throws SourceException {
        return heapOf(new JvmObjectsSource(jvm.pid(), Duration.ofMinutes(1)));
    }

    private static JavaHeap heapOf(Source source) throws SourceException {
        return (JavaHeap) Collected.from(source).last().objects();
    }

    private static JavaThread named(JavaHeap heap, String name) {
        return heap.threads().stream()
                .filter(thread -> thread.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no thread " + name));
    }

    private static IntStream instances(JavaHeap heap, String type) {
        return IntStream.range(0, heap.graph().size())
                .filter(object -> heap.classOf(object).name().equals(type));
    }

    private static Set<String> localsOf(JavaHeap heap, JavaThread thread) {
        ObjectGraph graph = heap.graph();
        return thread.locals().stream()
                .map(local ->
                        local.depth() + " " + heap.classOf(local.object()).name() + " " + graph.address(local.object()))
                .collect(Collectors.toSet());
    }

    private static String textOf(StackFrame frame) {
        return frame.className() + "." + frame.method() + ":"
                + (frame.line() == Readings.UNKNOWN ? null : frame.line());
    }
}
