package org.heapspy.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JScrollBar;
import javax.swing.JSpinner;
import javax.swing.text.JTextComponent;
import org.heapspy.analysis.RunTotals;
import org.heapspy.analysis.findings.Evidence;
import org.heapspy.analysis.objects.HeapAnalysis;
import org.heapspy.observe.Computed;
import org.heapspy.observe.Inputs;
import org.heapspy.observe.NotAnInput;
import org.heapspy.observe.Update;
import org.heapspy.session.Session;
import org.heapspy.session.SessionGroup;
import org.heapspy.session.SourceReader;
import org.heapspy.timeline.Reports;
import org.heapspy.timeline.Timeline;
import org.heapspy.window.kit.PaintedComponent;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
            .importPackages("org.heapspy");
    private static final String[] PROTOCOL = ours(
            "column", "javaheap", "model", "table", "source", "wire", "connection", "derive", "endpoint", "server");
    private static final String[] SIMULATOR = ours("sim", "relay", "student");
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
            "netbeans",
            "hprof",
            "json");

    private static final List<String> FORMATS =
            List.of("recording", "gcspy", "hotspot", "tuningfork", "openj9", "netbeans", "hprof", "json");
    private static final String ASSEMBLERS =
            "HandoutActions|MainWindow|OpenSessions|OpenActions|PaintThrottle|SessionGroupPanel|SessionPanel|SessionTabs|ShownSessions";
    private static final DescribedPredicate<JavaClass> HAS_UPDATES = describe(
            "views with updates",
            type -> type.isAssignableTo(PaintedComponent.class)
                    || (type.getPackageName().startsWith("org.heapspy.window")
                            && type.getFields().stream()
                                    .map(JavaField::getRawType)
                                    .anyMatch(belongToAnyOf(Update.class, Computed.class, Inputs.class))));
    private static final DescribedPredicate<JavaClass> SESSION_STATE =
            resideInAnyPackage("org.heapspy.session").and(not(named("SourceReader|Recorder")));

    @Test
    void theProtocolNeedsOnlyTheJdk() {
        onlyUses(PROTOCOL, "com.sun.management", "jdk.net");
    }

    @Test
    void theSimulatorNeedsOnlyTheProtocol() {
        onlyUses(SIMULATOR, "javax.tools..", "com.sun.source..");
    }

    @Test
    void theSourcesNeedOnlyTheProtocolAndLibrariesForFiles() {
        onlyUses(
                SOURCES,
                "net.jpountz..",
                "org.tukaani.xz..",
                "io.airlift.compress..",
                "net.fornwall.jelf..",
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
    void onlyOpenAndTheClassroomKnowTheSimulator() {
        noClasses()
                .that()
                .resideOutsideOfPackages(SIMULATOR)
                .and()
                .resideOutsideOfPackages(ours("open", "window.classroom"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(SIMULATOR)
                .check(CLASSES);
    }

    @Test
    void noFormatNeedsAnother() {
        slices().assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        return FORMATS.stream()
                                .filter(format ->
                                        resideInAnyPackage(ours(format)).test(type))
                                .findFirst()
                                .map(SliceIdentifier::of)
                                .orElse(SliceIdentifier.ignore());
                    }

                    @Override
                    public String getDescription() {
                        return "the formats";
                    }
                })
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void onlyTheClassesThatAssembleViewsKnowASession() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.heapspy.session")
                .and(not(named(ASSEMBLERS)))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(SessionGroup.class, SourceReader.class)
                .orShould()
                .dependOnClassesThat(equivalentTo(Session.class))
                .check(CLASSES);
    }

    @Test
    void whatAnUpdateCanReadVariesOnlyInProperties() {
        fields().that()
                .areDeclaredInClassesThat(HAS_UPDATES.or(SESSION_STATE).or(named("HeapLayout|Zoom")))
                .and()
                .areNotAnnotatedWith(NotAnInput.class)
                .should()
                .beFinal()
                .check(CLASSES);
    }

    @Test
    void updatesDoNotReadAroundTheirInputs() {
        noClasses()
                .that(HAS_UPDATES)
                .should()
                .callMethodWhere(target(method(Timeline.class, "span|marks")
                        .or(method(Reports.class, ".*"))
                        .or(method(JTextComponent.class, "getText"))
                        .or(method(JSpinner.class, "getValue"))
                        .or(method(JScrollBar.class, "getValue"))))
                .check(CLASSES);
    }

    /** A lesson's thumbnail is one frame, and no run. */
    @Test
    void onlyTheAnalysedRunStartsAnAnalysis() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ours("run", "analysis"))
                .and(not(named("RunIndex|LessonCard")))
                .should()
                .callConstructorWhere(target(owner(belongToAnyOf(HeapAnalysis.class, Evidence.class, RunTotals.class))))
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

    /** With their nested classes. */
    private static DescribedPredicate<JavaClass> named(String pattern) {
        return describe(pattern, type -> type.getName().matches(".*\\.(" + pattern + ")(\\$.*)?"));
    }

    private static DescribedPredicate<AccessTarget> method(Class<?> owner, String names) {
        return describe(
                owner.getSimpleName() + "." + names,
                target -> target.getOwner().isAssignableTo(owner)
                        && target.getName().matches(names));
    }

    private static String[] ours(String... packages) {
        return Arrays.stream(packages).map(name -> "org.heapspy." + name + "..").toArray(String[]::new);
    }
}
