package dev.logwright.interop;

import java.util.List;
import java.util.stream.Stream;

/**
 * A client that is not Java's, as two commands. One sends each line of its input, and the other joins a group, and
 * prints and commits each value until it is told to end. {@code .ci/run} installs them.
 */
enum NativeClient {
    KCAT(List.of("kcat")) {
        @Override
        List<String> produce(String bootstrap, String topic) {
            // With no keys, the records would all stick to one partition.
            return with("-P", "-b", bootstrap, "-t", topic, "-X", "sticky.partitioning.linger.ms=0");
        }

        @Override
        List<String> consume(String bootstrap, String topic, String group) {
            String commitOften = "auto.commit.interval.ms=200";
            return with(
                    "-u", "-b", bootstrap, "-X", "auto.offset.reset=earliest", "-X", commitOften, "-G", group, topic);
        }
    },
    KAFKA_PYTHON(List.of(python(), "clients/kafka_python_client.py")),
    KAFKAJS(List.of("node", "clients/kafkajs_client.js"));

    @SuppressWarnings("ImmutableEnumChecker") // Each is made by List.of.
    private final List<String> program;

    NativeClient(List<String> program) {
        this.program = program;
    }

    /** Debian's packages are for the system's Python, which need not be the first on the path. */
    static String python() {
        return System.getProperty("logwright.python", "/usr/bin/python3");
    }

    List<String> produce(String bootstrap, String topic) {
        return with("produce", bootstrap, topic);
    }

    List<String> consume(String bootstrap, String topic, String group) {
        return with("consume", bootstrap, topic, group);
    }

    List<String> with(String... arguments) {
        return Stream.concat(program.stream(), Stream.of(arguments)).toList();
    }
}
