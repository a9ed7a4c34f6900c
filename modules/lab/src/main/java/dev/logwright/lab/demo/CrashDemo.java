package dev.logwright.lab.demo;

import dev.logwright.clients.Admin;
import dev.logwright.clients.NewTopic;
import dev.logwright.clients.PartitionInfo;
import dev.logwright.lab.cluster.Action;
import dev.logwright.lab.cluster.LabStatus;
import dev.logwright.lab.cluster.LocalCluster;
import dev.logwright.lab.process.Poll;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** The whole system: three brokers take a file's lines, their leader is killed meanwhile, and every line comes back. */
final class CrashDemo implements ChapterDemo {
    private static final int BROKERS = 3;
    private static final int NOBODY = -1;
    private static final String TOPIC = LineStream.PARTITION.topic();
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    @Override
    public void run(DemoContext context) throws IOException, InterruptedException {
        Sample sample = Sample.of(context.file(), context.scratch().resolve("sample"));
        Narrator narrator = context.narrator();

        narrator.title("A leader is killed, and nothing is lost");
        narrator.say("Three brokers and ZooKeeper are starting, each as a process of its own.");
        try (var cluster = LocalCluster.start(context.scratch().resolve("lab"), BROKERS, Map.of())) {
            LabStatus status = cluster.status();
            try (var admin = new Admin(Map.of("bootstrap.servers", status.bootstrap()));
                    var stream = new LineStream(status.bootstrap(), sample)) {
                admin.createTopic(new NewTopic(TOPIC, 1, BROKERS));
                int leader = awaitLeader(admin, NOBODY).leader().orElseThrow();
                showRoles(narrator, status, leader);
                sendFirstHalf(narrator, stream, sample, context.file());
                killLeader(narrator, cluster, leader, stream);
                showSuccession(narrator, awaitLeader(admin, leader), stream);
                readBack(narrator, status.bootstrap(), sample, stream.offsets());
            }
        }
        narrator.heading("Why, and how far");
        narrator.say("At acks=all, a leader acknowledges a record only when every in-sync replica has it, and only an"
                + " in-sync replica can become the next leader. Had a second broker died, the last would have refused"
                + " to take writes that it alone would hold. To try that, run ./logwright lab up.");
    }

    private static void showRoles(Narrator narrator, LabStatus status, int leader) {
        narrator.say("The topic \"%s\" has one partition, with a replica on each broker.", TOPIC);
        narrator.table(
                List.of("broker", "port", "pid", "role"),
                status.brokers().stream()
                        .map(broker -> List.of(
                                broker.id(),
                                broker.port(),
                                Objects.requireNonNullElse(broker.pid(), "-"),
                                (broker.id() == leader ? "leader" : "follower")
                                        + (Objects.equals(status.controller(), broker.id()) ? ", controller" : "")))
                        .toList());
    }

    private static void sendFirstHalf(Narrator narrator, LineStream stream, Sample sample, Path file)
            throws IOException, InterruptedException {
        narrator.heading("Stream a file");
        narrator.say(
                "A producer sends the %,d lines of %s, one to a record, at acks=all.",
                sample.lineCount(), Printable.text(String.valueOf(file.getFileName())));
        stream.sendUpTo((sample.lineCount() + 1) / 2);
    }

    private static void killLeader(Narrator narrator, LocalCluster cluster, int leader, LineStream stream)
            throws IOException, InterruptedException {
        cluster.apply(Action.KILL, Integer.toString(leader));
        narrator.heading("Kill the leader");
        narrator.say(
                "Broker %d is ended with kill -9, after acknowledging %,d of them. The producer keeps sending.",
                leader, stream.acknowledged());
        stream.finish();
    }

    private static void showSuccession(Narrator narrator, PartitionInfo partition, LineStream stream) {
        narrator.say(
                "Its session with ZooKeeper expires, and the controller makes broker %d the leader. In sync now: %s."
                        + " The longest wait for an acknowledgement was %.1f s.",
                partition.leader().orElseThrow(),
                partition.inSyncReplicas().stream()
                        .sorted()
                        .map(String::valueOf)
                        .collect(Collectors.joining(" and ")),
                stream.longestWait().toMillis() / 1000.0);
    }

    private static void readBack(Narrator narrator, String bootstrap, Sample sample, long[] offsets)
            throws IOException {
        narrator.heading("Read it back");
        narrator.say("The old leader stays dead. A consumer reads the partition from the new one.");
        ReadBack found = ReadBack.of(bootstrap, sample, offsets);
        narrator.table(
                List.of("offset", "value"),
                found.excerpts().stream()
                        .map(excerpt -> List.of(excerpt.offset(), excerpt.value()))
                        .toList());
        narrator.say(
                "Every acknowledged line is at its offset, byte for byte: %,d of %,d.",
                found.inPlace(), sample.lineCount());
        if (found.records() > found.inPlace()) {
            narrator.say(
                    "The log also holds %,d twice. The leader died after passing them on and before acknowledging"
                            + " them, so the producer sent them again.",
                    found.records() - found.inPlace());
        }
    }

    /** Returns the partition once it has a leader, and no longer counts the broker {@code dead} as in sync. */
    private static PartitionInfo awaitLeader(Admin admin, int dead) throws IOException, InterruptedException {
        return Poll.until(
                        PATIENCE,
                        () -> Optional.of(
                                        admin.describeTopic(TOPIC).partitions().get(0))
                                .filter(partition -> partition.leader().isPresent())
                                .filter(partition -> !partition.inSyncReplicas().contains(dead)))
                .orElseThrow(() -> new IOException("no leader was elected in " + PATIENCE.toSeconds() + " s"));
    }
}
