package org.heapspy.sim.homework;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.heapspy.javaheap.collections.Kind;
import org.heapspy.source.SourceException;
import org.heapspy.student.GarbageCollector;
import org.heapspy.student.Memory;

/** A student's source, compiled in memory. Only that one file is compiled, with no annotation processing. */
public final class StudentProgram {
    private static final int MOST_ERRORS = 5;

    private final String fileName;
    private final List<String> lines;
    private final String className;
    private final Map<String, ByteArrayOutputStream> classes;

    private StudentProgram(
            String fileName, String source, String className, Map<String, ByteArrayOutputStream> classes) {
        this.fileName = fileName;
        this.className = className;
        this.classes = classes;
        lines = source.lines().map(line -> line.replace("\t", "    ")).toList();
    }

    public static StudentProgram compile(Path file, String text) throws SourceException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new SourceException(
                    "Compiling " + file + " needs a JDK, and this Java has no compiler. Run heapspy.jar with one.");
        }
        String name = String.valueOf(file.getFileName());
        String source = text.replace("\ufeff", "");
        try {
            // Compile the source without guards first, so that errors refer to the student's own text.
            classesOf(compiler, file, List.of(new Text(name, source)));
            Map<String, ByteArrayOutputStream> classes = classesOf(
                    compiler,
                    file,
                    List.of(
                            new Text(name, GuardInserter.insertInto(source, compiler, new Text(name, source))),
                            new Text(GuardInserter.CLASS + ".java", GuardInserter.SOURCE)));
            var loader = new Loader(classes);
            for (String className : classes.keySet()) {
                Class<?> found = loader.loadClass(className);
                if (GarbageCollector.class.isAssignableFrom(found)
                        && !Modifier.isAbstract(found.getModifiers())
                        && found.getEnclosingClass() == null) {
                    return new StudentProgram(name, source, className, classes);
                }
            }
        } catch (IOException | ClassNotFoundException | URISyntaxException e) {
            throw new SourceException(file + " could not be compiled (" + e + ").", e);
        }
        throw new SourceException(file + " has no class that implements " + GarbageCollector.class.getName() + ".");
    }

    String fileName() {
        return fileName;
    }

    List<String> lines() {
        return lines;
    }

    /** {@code eachIteration} runs at every loop iteration and method call. {@code beforeExit} must throw. */
    GarbageCollector newCollector(Runnable eachIteration, Runnable beforeExit) throws ReflectiveOperationException {
        // Each run loads the classes again, so that no static field keeps a value from an earlier run.
        var loader = new Loader(classes);
        Class<?> guard = loader.loadClass(GuardInserter.QUALIFIED);
        guard.getField("iteration").set(null, eachIteration);
        guard.getField("exit").set(null, beforeExit);
        Constructor<? extends GarbageCollector> constructor =
                loader.loadClass(className).asSubclass(GarbageCollector.class).getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    /** The number of the student's innermost line in a stack, or 0. */
    int lineIn(StackTraceElement[] stack) {
        return Stream.of(stack)
                .filter(frame -> fileName.equals(frame.getFileName()) && Loader.NAME.equals(frame.getClassLoaderName()))
                .mapToInt(StackTraceElement::getLineNumber)
                .findFirst()
                .orElse(0);
    }

    private static Map<String, ByteArrayOutputStream> classesOf(JavaCompiler compiler, Path file, List<Text> sources)
            throws IOException, SourceException, URISyntaxException {
        var errors = new DiagnosticCollector<JavaFileObject>();
        Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
        try (StandardJavaFileManager standard = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            standard.setLocationFromPaths(
                    StandardLocation.CLASS_PATH,
                    List.of(Path.of(Memory.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())));
            standard.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            var inMemory = new ForwardingJavaFileManager<>(standard) {
                @Override
                public JavaFileObject getJavaFileForOutput(
                        JavaFileManager.Location location,
                        String className,
                        JavaFileObject.Kind kind,
                        FileObject sibling) {
                    return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
                        @Override
                        public OutputStream openOutputStream() {
                            return classes.computeIfAbsent(className, key -> new ByteArrayOutputStream());
                        }
                    };
                }
            };
            if (!compiler.getTask(Writer.nullWriter(), inMemory, errors, List.of("-proc:none", "-g"), null, sources)
                    .call()) {
                throw new SourceException(errors.getDiagnostics().stream()
                        .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                        .limit(MOST_ERRORS)
                        .map(error -> file + ", line " + error.getLineNumber() + ": "
                                + error.getMessage(Locale.ROOT)
                                        .replaceAll("\\s*\\n\\s*", "; ")
                                        .replaceAll(" +", " "))
                        .collect(Collectors.joining("\n")));
            }
        }
        return classes;
    }

    private static final class Text extends SimpleJavaFileObject {
        private final String source;

        Text(String name, String source) throws URISyntaxException {
            super(new URI("memory", null, "/" + name, null), Kind.SOURCE);
            this.source = source;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
        }

        /** Accepts any class name, so that a copy of the skeleton compiles under any file name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            return !simpleName.endsWith("-info");
        }
    }

    private static final class Loader extends ClassLoader {
        static final String NAME = "student";

        private final Map<String, ByteArrayOutputStream> classes;

        Loader(Map<String, ByteArrayOutputStream> classes) {
            super(NAME, Memory.class.getClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = Optional.ofNullable(classes.get(name))
                    .orElseThrow(() -> new ClassNotFoundException(name))
                    .toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
