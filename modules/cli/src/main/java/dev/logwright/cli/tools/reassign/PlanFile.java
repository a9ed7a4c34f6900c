package dev.logwright.cli.tools.reassign;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.InputFiles;
import dev.logwright.pubsub.TopicPartition;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The two kinds of JSON file that Kafka's tool reads: a list of topics, and a plan. */
final class PlanFile {
    static final String TOPICS_EXAMPLE = "{\"topics\":[{\"topic\":\"orders\"}]}";
    static final String PLAN_EXAMPLE = "{\"partitions\":[{\"topic\":\"orders\",\"partition\":0,\"replicas\":[2,3]}]}";

    private static final int VERSION = 1;
    private static final String ANY_DIRECTORY = "any";
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final Path file;
    private final String example;

    private PlanFile(Path file, String example) {
        this.file = file;
        this.example = example;
    }

    static List<String> readTopics(Path file) throws IOException {
        var reader = new PlanFile(file, TOPICS_EXAMPLE);
        return reader.entries("topics").stream().map(reader::topic).distinct().toList();
    }

    static Map<TopicPartition, List<Integer>> readPlan(Path file) throws IOException {
        var reader = new PlanFile(file, PLAN_EXAMPLE);
        var plan = new TreeMap<TopicPartition, List<Integer>>();
        for (JsonNode entry : reader.entries("partitions")) {
            var partition =
                    new TopicPartition(reader.topic(entry), reader.number(entry.path("partition"), "partition", entry));
            if (plan.put(partition, reader.replicas(entry)) != null) {
                throw reader.fault(partition + " is listed twice");
            }
        }
        return plan;
    }

    static String format(Map<TopicPartition, List<Integer>> plan) {
        ObjectNode root = JSON.createObjectNode().put("version", VERSION);
        ArrayNode entries = root.putArray("partitions");
        plan.forEach((partition, brokers) -> {
            ObjectNode entry =
                    entries.addObject().put("topic", partition.topic()).put("partition", partition.partition());
            ArrayNode replicas = entry.putArray("replicas");
            ArrayNode directories = entry.putArray("log_dirs");
            for (int broker : brokers) {
                replicas.add(broker);
                directories.add(ANY_DIRECTORY);
            }
        });
        return root.toString();
    }

    private List<JsonNode> entries(String field) throws IOException {
        JsonNode root = parse();
        JsonNode version = root.path("version");
        if (!version.isMissingNode() && !(version.isInt() && version.intValue() == VERSION)) {
            throw fault("its \"version\" is " + version + ", and only " + VERSION + " can be read");
        }
        JsonNode list = root.path(field);
        if (!list.isArray() || list.isEmpty()) {
            throw fault("it lists no \"" + field + "\", as " + example + " does");
        }
        var entries = new ArrayList<JsonNode>();
        list.forEach(entries::add);
        return entries;
    }

    private JsonNode parse() throws IOException {
        try {
            return JSON.readTree(InputFiles.read(file, "a JSON file", 64));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            // Jackson goes on to name its own classes and features.
            String reason = e.getOriginalMessage().split(": | \\(for | \\(bound as ", 2)[0];
            throw fault("it is not valid JSON"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()) + " (" + reason
                    + ")");
        } catch (CharConversionException e) {
            throw fault("it is not text in UTF-8");
        }
    }

    private String topic(JsonNode entry) {
        if (!entry.path("topic").isTextual()) {
            throw fault(entry + " needs a \"topic\", as in " + example);
        }
        return entry.path("topic").textValue();
    }

    private List<Integer> replicas(JsonNode entry) {
        JsonNode list = entry.path("replicas");
        if (!list.isArray() || list.isEmpty()) {
            throw fault(entry + " needs a list of \"replicas\", as in " + example);
        }
        var brokers = new ArrayList<Integer>();
        list.forEach(broker -> brokers.add(number(broker, "replicas", entry)));
        if (brokers.stream().distinct().count() < brokers.size()) {
            throw fault(entry + " names a broker twice");
        }
        for (JsonNode directory : entry.path("log_dirs")) {
            if (!directory.asText().equals(ANY_DIRECTORY)) {
                throw fault(entry + " chooses a directory, which this tool cannot do; leave out \"log_dirs\"");
            }
        }
        return brokers;
    }

    private int number(JsonNode value, String field, JsonNode entry) {
        if (!value.isInt() || value.intValue() < 0) {
            throw fault(entry + " needs a whole number from 0, without quotes, in \"" + field + "\"");
        }
        return value.intValue();
    }

    private CommandFailure fault(String reason) {
        return new CommandFailure("Cannot use " + file + ": " + reason + ".");
    }
}
