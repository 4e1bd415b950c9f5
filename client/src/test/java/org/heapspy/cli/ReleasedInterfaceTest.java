package org.heapspy.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** What programs and scripts were written against still holds. The tables of commands were printed by the release a731d4a. */
class ReleasedInterfaceTest {
    @Test
    void everyReleasedMemberOfTheApiIsThere() throws Exception {
        List<String> released = Files.readAllLines(Path.of("src/test/resources/released/api.txt"));
        Set<String> present = new HashSet<>();
        for (String line : released) {
            present.addAll(membersOf(Class.forName(line.substring(0, line.indexOf(' ')))));
        }

        assertThat(present).containsAll(released);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/released/flags.tsv", delimiter = '\t')
    void aCommandHasItsFlags(String arguments, String flags) {
        assertThat(run(arguments).out().split("[\\s,=\\[\\]]+", -1)).contains(flags.split(" ", -1));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/released/fields.tsv", delimiter = '\t')
    void jsonHasItsFieldsWithTheirTypes(String arguments, String fields) throws IOException {
        Set<String> present = new HashSet<>();
        run(arguments).rows().forEach(row -> addFields("", row, present));

        assertThat(present).contains(fields.split("\\|", -1));
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/released/columns.tsv", delimiter = '\t')
    void csvHasItsColumnsInTheirPlaces(String arguments, String heading) {
        assertThat(run(arguments).out()).startsWith(heading);
    }

    private static CommandResult run(String arguments) {
        return CommandResult.ofSuccess(List.of(arguments.split(" ", -1)));
    }

    private static void addFields(String path, JsonNode node, Set<String> fields) {
        if (node.isObject()) {
            node.properties().forEach(field -> addFields(path + "/" + field.getKey(), field.getValue(), fields));
        } else if (node.isArray()) {
            node.forEach(item -> addFields(path + "[]", item, fields));
        } else {
            fields.add(path + ":" + node.getNodeType().name().toLowerCase(Locale.ROOT));
        }
    }

    private static List<String> membersOf(Class<?> type) {
        assertThat(type).isPublic();
        return Stream.of(
                        Stream.of(type.getMethods())
                                .map(method -> method.getName()
                                        + MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                                        + (Modifier.isStatic(method.getModifiers()) ? " static" : "")
                                        + exceptionsOf(method)),
                        Stream.of(type.getConstructors())
                                .map(constructor ->
                                        "new" + MethodType.methodType(void.class, constructor.getParameterTypes())
                                                + exceptionsOf(constructor)),
                        Stream.of(type.getFields())
                                .map(field ->
                                        field.getName() + ":" + field.getType().getSimpleName()))
                .flatMap(members -> members)
                .map(member -> type.getName() + " " + member)
                .toList();
    }

    private static String exceptionsOf(Executable member) {
        return Stream.of(member.getExceptionTypes())
                .map(thrown -> " " + thrown.getSimpleName())
                .collect(Collectors.joining());
    }
}
