package org.heapspy.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tables and columns that a query refers to, according to DuckDB's own parser.
 *
 * @param columns in lower case. It is empty if the query may read columns that it does not name
 */
record ParsedQuery(Set<String> tables, Optional<Set<String>> columns) {
    private static final Set<String> READS_UNNAMED_COLUMNS =
            Set.of("STAR", "POSITIONAL_REFERENCE", "NATURAL", "SHOW_REF", "PIVOT");

    static ParsedQuery of(String sql, Database database) throws QueryMistake, SQLException, IOException {
        JsonNode tree = new JsonMapper().readTree(database.parse(sql));
        if (tree.path("error").asBoolean()) {
            throw new QueryMistake(
                    tree.path("error_type").asText().equals("parser")
                            ? tree.path("error_message").asText()
                            : "A query only reads, so it cannot be '"
                                    + sql.strip().split("\\s+", 2)[0] + "'. Write a select.");
        } else if (tree.path("statements").size() != 1) {
            throw new QueryMistake("Give one query, such as: select * from findings");
        }
        Set<String> tables = new LinkedHashSet<>();
        addTables(tree, Set.of(), tables);
        List<JsonNode> nodes = descendants(tree).toList();
        // A table's own name or alias, used as a column, stands for the whole row.
        Set<String> rows = Stream.concat(
                        tables.stream(),
                        nodes.stream()
                                .filter(node -> node.has("table_name"))
                                .map(node -> node.path("alias").asText()))
                .map(ParsedQuery::lower)
                .collect(Collectors.toSet());
        boolean readsAll = nodes.stream()
                .anyMatch(node -> READS_UNNAMED_COLUMNS.contains(node.asText())
                        || !node.path("column_name_alias").isEmpty()
                        || (node.path("column_names").size() == 1
                                && rows.contains(
                                        lower(node.path("column_names").get(0).asText()))));
        return new ParsedQuery(
                tables,
                Optional.of(nodes.stream()
                                .filter(JsonNode::isTextual)
                                .map(node -> lower(node.asText()))
                                .collect(Collectors.toSet()))
                        .filter(names -> !readsAll));
    }

    boolean reads(String column) {
        return columns.map(names -> names.contains(lower(column))).orElse(true);
    }

    /** A {@code with} hides a table of its name in what follows it. */
    private static void addTables(JsonNode node, Set<String> hidden, Set<String> tables) throws QueryMistake {
        Set<String> within = new HashSet<>(hidden);
        for (JsonNode common : node.path("cte_map").path("map")) {
            addTables(common, within, tables);
            within.add(lower(common.path("key").asText()));
        }
        within.add(lower(node.path("cte_name").asText()));
        String name = node.path("table_name").asText();
        if (node.path("type").asText().equals("BASE_TABLE") && !within.contains(lower(name))) {
            String prefix = Stream.of("catalog_name", "schema_name")
                    .map(part -> node.path(part).asText())
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining("."));
            if (!prefix.isEmpty()) {
                throw new QueryMistake("Put a class's name in double quotes: \"" + prefix + "." + name + "\".");
            }
            tables.add(name);
        }
        for (JsonNode child : node) {
            if (!child.equals(node.get("cte_map"))) {
                addTables(child, within, tables);
            }
        }
    }

    private static Stream<JsonNode> descendants(JsonNode node) {
        return Stream.concat(Stream.of(node), node.valueStream().flatMap(ParsedQuery::descendants));
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
