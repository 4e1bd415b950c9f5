import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** For each line of its input, it unloads its plugin and makes 1,000 instances of the class that the line names. */
public class Plugins {
    public static class Counter {
        int count;
    }

    public static class Pair {
        long weight = 7;
        Object left = new int[1];
        Object right = "right";
    }

    static final List<Object> INSTANCES = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        var input = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("ready");
        for (String name = input.readLine(); name != null; name = input.readLine()) {
            INSTANCES.clear();
            System.gc();
            load(name);
            System.out.println("loaded");
        }
    }

    static void load(String name) throws Exception {
        URL[] classes = {Plugins.class.getProtectionDomain().getCodeSource().getLocation()};
        Class<?> type = new URLClassLoader(classes, null).loadClass(name);
        while (INSTANCES.size() < 1000) {
            INSTANCES.add(type.getConstructor().newInstance());
        }
    }
}
