package daemon;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Has javac compile a folder again and again, as a build's daemon does. Half way through each compilation it prints
 * "ready" and waits for a byte. One compilation grows by design, so only like moments of two can be compared.
 */
public class CompilerDaemon {
    public static void main(String[] args) throws IOException {
        List<Path> sources;
        try (Stream<Path> files = Files.walk(Path.of(args[0]))) {
            sources = files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
        }
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        while (compile(javac, sources, List.of("-proc:none", "-d", "."))) {}
    }

    private static boolean compile(JavaCompiler javac, List<Path> sources, List<String> options) throws IOException {
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
            JavacTask task =
                    (JavacTask) javac.getTask(null, files, null, options, null, files.getJavaFileObjectsFromPaths(sources));
            task.addTaskListener(new TaskListener() {
                private int analysed;

                @Override
                public void finished(TaskEvent event) {
                    if (event.getKind() == TaskEvent.Kind.ANALYZE && ++analysed == sources.size() / 2) {
                        pause();
                    }
                }
            });
            return task.call();
        }
    }

    private static void pause() {
        System.out.println("ready");
        try {
            if (System.in.read() < 0) {
                System.exit(0);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
