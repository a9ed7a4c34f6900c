package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.interop.Ledger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A group that reads the ledger and commits, while members come and go. It must miss no acknowledged record. */
final class ChangingGroup implements Workload {
    private static final String GROUP = "auditors";
    private static final int MOST_MEMBERS = 3;
    private static final int STEPS_PER_CHANGE = 25;

    /** With no offset to fall back on, a member that finds the group's commits gone fails. */
    private static final Map<String, Object> MEMBER = Map.of(
            "group.id", GROUP, "auto.offset.reset", "none", "session.timeout.ms", 10_000, "heartbeat.interval.ms", 500);

    private final Clients clients;
    private final Ledger ledger;
    private final Random random;
    private final List<KafkaConsumer<byte[], byte[]>> members = new ArrayList<>();
    private final BitSet seen = new BitSet();
    private int delivered;
    private int joined;

    ChangingGroup(Clients clients, Ledger ledger, Random random) throws Exception {
        this.clients = clients;
        this.ledger = ledger;
        this.random = random;
        Map<TopicPartition, OffsetAndMetadata> start = new HashMap<>();
        Clients.partitionsOf(Ledger.TOPIC).forEach(partition -> start.put(partition, new OffsetAndMetadata(0)));
        clients.admin().alterConsumerGroupOffsets(GROUP, start).all().get();
        clients.keep(() -> members.forEach(KafkaConsumer::close));
        join();
    }

    @Override
    public Duration rest() {
        return Duration.ofMillis(200);
    }

    @Override
    public void step() {
        members.forEach(this::readAndCommit);
        if (random.nextInt(STEPS_PER_CHANGE) == 0) {
            if (members.size() == 1 || (members.size() < MOST_MEMBERS && random.nextBoolean())) {
                join();
            } else {
                members.remove(random.nextInt(members.size())).close();
            }
        }
    }

    @Override
    public String verify() {
        Clients.eventually(() -> {
            members.forEach(this::readAndCommit);
            var committed = clients.admin()
                    .listConsumerGroupOffsets(GROUP)
                    .partitionsToOffsetAndMetadata()
                    .get();
            assertThat(committed.values().stream()
                            .mapToLong(OffsetAndMetadata::offset)
                            .sum())
                    .as("records that the group has committed")
                    .isEqualTo(ledger.sent());
        });
        assertThat(ledger.acknowledged().filter(record -> !seen.get(record.number())))
                .as("records that the group missed")
                .isEmpty();
        return joined + " members of one group missed none, and read " + (delivered - seen.cardinality()) + " again";
    }

    private void join() {
        var bytes = new ByteArrayDeserializer();
        var member = new KafkaConsumer<>(clients.consumerSettings(MEMBER), bytes, bytes);
        members.add(member);
        member.subscribe(List.of(Ledger.TOPIC));
        joined++;
    }

    private void readAndCommit(KafkaConsumer<byte[], byte[]> member) {
        for (var record : member.poll(Duration.ofMillis(10))) {
            seen.set(Ledger.numberOf(record));
            delivered++;
        }
        try {
            member.commitSync();
        } catch (RebalanceInProgressException | CommitFailedException overtaken) {
            // Whoever gets the partitions reads these records again.
        }
    }
}
