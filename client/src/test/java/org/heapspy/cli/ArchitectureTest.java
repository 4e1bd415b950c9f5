package org.heapspy.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("org.heapspy");
    private static final String[] PROTOCOL =
            ours("model", "source", "wire", "connection", "derive", "endpoint", "server");
    private static final String[] SIMULATOR = ours("sim", "relay");
    private static final String[] SOURCES = ours(
            "file",
            "reading",
            "storage",
            "compose",
            "recording",
            "gcspy",
            "hotspot",
            "tuningfork",
            "openj9",
            "netbeans");

    @Test
    void theProtocolNeedsOnlyTheJdk() {
        onlyUses(PROTOCOL, "com.sun.management", "jdk.net");
    }

    @Test
    void theSimulatorNeedsOnlyTheProtocol() {
        onlyUses(SIMULATOR);
    }

    @Test
    void theSourcesNeedOnlyTheProtocolAndLibrariesForFiles() {
        onlyUses(
                SOURCES,
                "net.jpountz..",
                "org.apache.commons.compress..",
                "org.apache.commons.io..",
                "com.fasterxml.jackson.core..",
                "jdk.jfr..");
    }

    @Test
    void theAnalysisNeedsOnlyTheProtocol() {
        onlyUses(ours("analysis"));
    }

    @Test
    void onlyTheWindowUsesSwing() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.heapspy.window..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javax.swing..")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycles() {
        slices().matching("org.heapspy.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    private static void onlyUses(String[] module, String... libraries) {
        String[] allowed = Stream.of(module, PROTOCOL, libraries, new String[] {"java..", "org.jspecify..", ""})
                .flatMap(Arrays::stream)
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAnyPackage(module)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAnyPackage(module)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.awt..")
                .check(CLASSES);
    }

    private static String[] ours(String... packages) {
        return Arrays.stream(packages).map(name -> "org.heapspy." + name + "..").toArray(String[]::new);
    }
}
