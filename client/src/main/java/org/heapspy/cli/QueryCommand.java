package org.heapspy.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.heapspy.export.Format;
import org.heapspy.export.TableName;
import org.heapspy.open.SourceSpec;
import org.heapspy.query.Queries;
import org.heapspy.query.QueryMistake;
import org.heapspy.query.QuerySource;
import org.heapspy.run.AnalysedRun;
import org.heapspy.source.Sink;
import org.heapspy.source.Source;
import org.heapspy.source.SourceException;
import org.heapspy.storage.FileErrors;
import org.heapspy.storage.OutputFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "query",
        description = {
            "Run SQL over one or more sources. Every table of 'export' is available, with an extra column 'source'. A heap also has a table for each class: write the class name in double quotes.",
            "The result may hold the program's values. A live source is read for 100 safepoints unless --count is given, and a JVM is frozen once to read its objects."
        })
final class QueryCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private final SourceArguments arguments = new SourceArguments();

    @Parameters(index = "1..*", paramLabel = "SOURCE", description = "More sources.")
    private List<String> more = new ArrayList<>();

    @Option(
            names = "--sql",
            required = true,
            paramLabel = "TEXT",
            description = "One SELECT statement, in DuckDB's SQL.")
    private String sql;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), jsonl, csv or parquet.")
    private Format format = Format.TABLE;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to FILE instead of standard output.")
    private @Nullable Path output;

    private final class Named implements QuerySource {
        private final String name;
        private final SourceSpec spec;

        Named(String name, SourceSpec spec) {
            this.name = name;
            this.spec = spec;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Read read(Set<TableName> tables, boolean needsObjects, Sink sink) throws SourceException, IOException {
            Source source = needsObjects ? arguments.openForObjects(spec) : arguments.open(spec);
            AnalysedRun run = AnalysedRun.streamed(
                    sink,
                    Stream.concat(
                                    Stream.of(AnalysedRun.Part.FINDINGS)
                                            .filter(part -> tables.contains(TableName.FINDINGS)),
                                    Stream.of(AnalysedRun.Part.DERIVED_STREAMS)
                                            .filter(part -> tables.stream().anyMatch(TableName::isOfFrames)))
                            .toArray(AnalysedRun.Part[]::new));
            new SourceRunner(source, arguments.countThrough(null, source), terminal, true, run).readAll();
            return new Read(run, run.lastFrameWithObjects());
        }
    }

    QueryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws SourceException, IOException {
        List<Named> sources = Stream.concat(
                        Stream.of(new Named(arguments.typed(), arguments.spec())),
                        more.stream().map(text -> new Named(text, arguments.parse(text))))
                .toList();
        if (output != null) {
            sources.forEach(source -> arguments.requireReplaceable(output, source.spec));
        } else if (format == Format.PARQUET) {
            throw arguments.usage("Parquet is a binary format, so give a file with -o.");
        }
        try (var queries = new Queries(true);
                OutputFile file = output == null ? null : OutputFile.open(output)) {
            if (format == Format.PARQUET) {
                queries.writeParquet(sql, sources, requireNonNull(file).stream());
            } else {
                Writer out = file == null
                        ? terminal.out()
                        : new BufferedWriter(new OutputStreamWriter(file.stream(), UTF_8));
                queries.run(sql, sources, (table, rows) -> {
                            format.to(out).openWhole(table).writeAll(rows);
                            return out;
                        })
                        .flush();
            }
            if (file != null) {
                file.commit();
            }
        } catch (QueryMistake e) {
            throw arguments.usage(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            if (output == null) {
                throw e;
            }
            throw new SourceException("Cannot write " + output + ": " + FileErrors.reason(e) + ".", e);
        }
        return CommandLine.ExitCode.OK;
    }
}
