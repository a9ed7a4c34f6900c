package dev.logwright.cli.tools.consume;

import dev.logwright.cli.tools.Switches;
import dev.logwright.cli.tools.Tool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a record is printed. */
final class FormatOptions {
    @Option(
            names = {"--formatter-property", "--property"},
            paramLabel = "key=value",
            description = {
                "What to print:",
                "print.timestamp, print.partition, print.offset, print.epoch,",
                "print.headers, print.key, print.value, key.separator,",
                "line.separator, headers.separator, null.literal,",
                "key.deserializer, value.deserializer, headers.deserializer."
            })
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(names = "--formatter-config", paramLabel = "FILE", description = "The same, from a properties file.")
    private @Nullable Path file;

    @Option(
            names = "--key-deserializer",
            paramLabel = "CLASS",
            description = "One of Kafka's, such as LongDeserializer.")
    private @Nullable String keyDeserializer;

    @Option(names = "--value-deserializer", paramLabel = "CLASS", description = "The same, for values.")
    private @Nullable String valueDeserializer;

    /** Tutorials often name the default. */
    @Option(names = "--formatter", hidden = true)
    private String formatter = "DefaultMessageFormatter";

    RecordFormat toFormat(Tool tool) throws IOException {
        if (!formatter.matches("(.*\\.)?DefaultMessageFormatter")) {
            throw tool.usage(
                    "Kafka's --formatter " + formatter + " is not supported: there is only DefaultMessageFormatter.");
        }
        Map<String, String> all = tool.properties(file, properties);
        if (keyDeserializer != null) {
            all.put("key.deserializer", keyDeserializer);
        }
        if (valueDeserializer != null) {
            all.put("value.deserializer", valueDeserializer);
        }
        return new RecordFormat(new Switches(tool, all));
    }
}
