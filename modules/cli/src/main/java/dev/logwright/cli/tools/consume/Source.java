package dev.logwright.cli.tools.consume;

import static java.util.Objects.requireNonNull;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Clients;
import dev.logwright.cli.tools.Tool;
import dev.logwright.cli.tools.TopicFilter;
import dev.logwright.clients.Admin;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.ConsumerRebalanceListener;
import dev.logwright.pubsub.TopicPartition;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say what to read: a topic, the topics that match a pattern, or one partition from some offset. */
final class Source {
    @Option(names = "--topic", paramLabel = "TOPIC", description = "The topic to read.")
    private @Nullable String topic;

    @Option(
            names = {"--include", "--whitelist"},
            paramLabel = "REGEX",
            description = "Read every topic that matches.")
    private @Nullable String include;

    @Option(names = "--partition", paramLabel = "N", description = "Read only this partition, in no group.")
    private @Nullable Integer partition;

    @Option(names = "--offset", paramLabel = "OFFSET", description = "With --partition: a number, earliest or latest.")
    private @Nullable String offset;

    void checkFlags(Tool tool) {
        tool.oneOf("--topic", "--include");
        tool.onlyWith("--topic", "--partition");
        tool.onlyWith("--partition", "--offset");
        tool.atMostOneOf("--offset", "--from-beginning");
        tool.atLeast(0, partition, "--partition");
        if (offset != null && !offset.matches("(?i)earliest|latest|[0-9]{1,18}")) {
            throw tool.usage("--offset must be earliest, latest or a number from 0, not '" + offset + "'.");
        }
    }

    boolean isOnePartition() {
        return partition != null;
    }

    /** Runs {@code onAssigned} whenever the consumer has been given its partitions, even if they are none. */
    void attach(Tool tool, Clients clients, Consumer<?, ?> consumer, Runnable onAssigned) {
        var listener = new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                onAssigned.run();
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                // Whatever was printed has been committed already.
            }
        };
        try (Admin admin = clients.sideAdmin()) {
            if (topic == null) {
                var filter = new TopicFilter(tool, requireNonNull(include));
                consumer.subscribe(filter.pattern(), listener);
                if (admin.listTopics().stream().noneMatch(filter::matches)) {
                    // With nothing to share, the consumer does not join its group.
                    tool.warn("no topic matches '" + include + "' yet.");
                    onAssigned.run();
                }
            } else if (admin.describeTopics().stream()
                    .noneMatch(each -> each.name().equals(topic))) {
                // A consumer would wait in silence for a misspelt topic to appear.
                throw new CommandFailure(
                        "There is no topic '" + topic + "'; see which there are with 'logwright topics --list'.");
            } else if (partition == null) {
                consumer.subscribe(List.of(topic), listener);
            } else {
                assign(admin, consumer, new TopicPartition(topic, partition));
                onAssigned.run();
            }
        }
    }

    private void assign(Admin admin, Consumer<?, ?> consumer, TopicPartition chosen) {
        List<TopicPartition> only = List.of(chosen);
        long start = requireNonNull(admin.beginningOffsets(only).get(chosen));
        long end = requireNonNull(admin.endOffsets(only).get(chosen));
        consumer.assign(only);
        if (offset == null) {
            return;
        }
        long first = switch (offset.toLowerCase(Locale.ROOT)) {
            case "earliest" -> start;
            case "latest" -> end;
            default -> Long.parseLong(offset);
        };
        if (first < start || first > end) {
            throw new CommandFailure(
                    chosen + " has no offset " + first + ": it starts at " + start + " and ends at " + end + ".");
        }
        consumer.seek(chosen, first);
    }
}
