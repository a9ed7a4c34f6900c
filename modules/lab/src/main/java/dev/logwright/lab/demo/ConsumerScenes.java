package dev.logwright.lab.demo;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.consumer.ConsumerCore;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.producer.ProducerCore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Where a consumer is, and where it goes when that place is gone. */
final class ConsumerScenes {
    private static final int RECORDS = 10;

    private final Narrator narrator;
    private final ClientStage stage = new ClientStage("");

    ConsumerScenes(Narrator narrator) {
        this.narrator = narrator;
        ProducerCore producer = stage.producer("");
        IntStream.range(0, RECORDS)
                .mapToObj(i -> stage.send(producer, "order"))
                .toList()
                .forEach(stage.cluster::await);
    }

    void position() {
        narrator.heading("Fetched, returned, committed");
        narrator.say(
                "The log has %d records, and the first fetch brings them all. A poll returns three, and the"
                        + " application then works for a while. Commits are automatic.",
                RECORDS);
        String settings =
                "group.id=shipping auto.offset.reset=earliest max.poll.records=3 auto.commit.interval.ms=1000";
        ConsumerCore consumer = stage.consumer(settings);
        var rows = new ArrayList<List<?>>();
        for (int poll = 1; poll <= 3; poll++) {
            List<String> offsets =
                    stage.poll(consumer).stream().map(ConsumerScenes::offsetOf).toList();
            stage.cluster.advance(2000);
            Committed committed = stage.cluster
                    .await(consumer.committed(List.of(stage.orders)))
                    .get(stage.orders);
            rows.add(List.of(
                    poll,
                    String.join(" ", offsets),
                    stage.cluster.await(consumer.position(stage.orders)),
                    committed == null ? "nothing" : String.valueOf(committed.offset())));
        }
        narrator.table(List.of("poll", "returns", "position", "committed"), rows);
        narrator.say(
                "It is never heard from again. Its successor starts at offset %s.",
                offsetOf(stage.poll(stage.consumer(settings)).get(0)));
    }

    void resets() {
        narrator.heading("What auto.offset.reset decides");
        narrator.say("A consumer starts on the same log. This is the offset from which it reads.");
        narrator.table(
                List.of("its group has committed", "earliest", "latest", "none"),
                List.of(startsAt("nothing", -1), startsAt("offset 4", 4), startsAt("offset 99", 99)));
    }

    void truncation() {
        narrator.heading("A log that was cut");
        narrator.say("Unclean elections are allowed. The follower dies, then the leader does, and the follower comes"
                + " back to lead without the leader's last record.");
        var reckless = new ClientStage("unclean.leader.election.enable=true min.insync.replicas=1");
        reckless.cluster.trace().expectLosses();
        ConsumerCore consumer = reckless.consumer("auto.offset.reset=earliest");
        reckless.cluster.write(reckless.orders, "apples");
        reckless.cluster.broker(3).kill();
        reckless.cluster.write(reckless.orders, "pears");
        List<String> before = reckless.poll(consumer);
        reckless.cluster.broker(2).kill();
        reckless.cluster.start(reckless.cluster.broker(3));
        reckless.cluster.write(reckless.orders, "plums");
        reckless.cluster.write(reckless.orders, "figs");
        narrator.table(
                List.of("a poll", "returns"),
                List.of(
                        List.of("before the election", String.join(", ", before)),
                        List.of("after it", String.join(", ", reckless.poll(consumer)))));
    }

    private List<?> startsAt(String situation, long committed) {
        var row = new ArrayList<>(List.of(situation));
        for (String policy : List.of("earliest", "latest", "none")) {
            ConsumerCore consumer = stage.consumer(
                    "enable.auto.commit=false group.id=" + policy + committed + " auto.offset.reset=" + policy);
            if (committed >= 0) {
                stage.cluster.await(consumer.group().commit(Map.of(stage.orders, new Committed(committed, -1, ""))));
            }
            try {
                stage.cluster.await(consumer.awaitRecords(2000));
                consumer.peek();
                row.add(String.valueOf(stage.cluster.await(consumer.position(stage.orders))));
            } catch (ClientFailure failure) {
                row.add("the poll fails");
            }
        }
        return row;
    }

    private static String offsetOf(String record) {
        return record.substring(0, record.indexOf(' '));
    }
}
