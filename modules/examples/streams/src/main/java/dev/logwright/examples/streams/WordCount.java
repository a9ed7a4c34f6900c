package dev.logwright.examples.streams;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.state.Stores;

/**
 * Counts the words in the topic {@code lines}, and writes each word's new count to {@code counts}.
 *
 * <p>The offsets that it has read, the changes to its store and its output are committed in one transaction. So a reader
 * with {@code isolation.level=read_committed} sees each word count 1, 2, 3 with no gap and no repeat, whatever crashes.
 */
public final class WordCount {
    private WordCount() {}

    /** Takes the brokers' addresses, and runs until Enter is pressed or its input is closed. */
    public static void main(String[] args) throws IOException {
        var streams = new KafkaStreams(topology(), settings(args[0]));
        streams.setStateListener((now, before) -> {
            if (now == KafkaStreams.State.ERROR) {
                System.exit(1);
            }
        });
        System.out.println("Counting the words of 'lines' into 'counts'. Press Enter to stop.");
        streams.start();
        new Thread(() -> CommittedCounts.print(args[0])).start();
        System.in.read();
        // With no broker left to commit to, its threads would keep trying.
        System.exit(streams.close(Duration.ofSeconds(10)) ? 0 : 1);
    }

    private static Topology topology() {
        var builder = new StreamsBuilder();
        builder.<String, String>stream("lines")
                .filter((key, line) -> line != null)
                .flatMapValues(line -> List.of(line.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{M}\\p{N}]+")))
                .filter((key, word) -> !word.isEmpty())
                .groupBy((key, word) -> word)
                .count(Materialized.as(Stores.inMemoryKeyValueStore("words")))
                .toStream()
                .mapValues(count -> Long.toString(count))
                .to("counts");
        return builder.build();
    }

    private static StreamsConfig settings(String bootstrap) {
        return new StreamsConfig(Map.of(
                "application.id",
                "word-count",
                "bootstrap.servers",
                bootstrap,
                "processing.guarantee",
                "exactly_once_v2",
                "default.key.serde",
                Serdes.StringSerde.class,
                "default.value.serde",
                Serdes.StringSerde.class,
                // A cache would write only the last of a word's counts in each transaction.
                "statestore.cache.max.bytes",
                0,
                // How long a crashed instance keeps its partitions from its successor.
                "session.timeout.ms",
                10_000));
    }
}
