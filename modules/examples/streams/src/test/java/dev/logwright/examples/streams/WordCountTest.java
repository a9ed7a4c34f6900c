package dev.logwright.examples.streams;

import static org.awaitility.Awaitility.await;

import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.lab.cluster.Action;
import dev.logwright.lab.cluster.LocalCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The counts stay exact while brokers are killed under the job. */
class WordCountTest {
    /** With one partition each, the leaders of these topics are the job's two coordinators. */
    private static final String GROUPS = "__consumer_offsets";

    private static final String TRANSACTIONS = "__transaction_state";
    private static final Map<String, String> SETTINGS = Map.of(
            "offsets.topic.num.partitions", "1",
            "transaction.state.log.num.partitions", "1",
            "default.replication.factor", "3",
            "min.insync.replicas", "2");

    @TempDir
    Path folder;

    @Tag("native-clients")
    @Test
    void theCountsAreExactAfterKillNineOfBothCoordinatorsALeaderAndTheJob() throws Exception {
        int rounds = Integer.getInteger("logwright.rounds", 1);
        try (var cluster = LocalCluster.start(folder.resolve("lab"), 3, SETTINGS);
                var admin = withTopics(cluster.status().bootstrap());
                var job = new Job(cluster.status().bootstrap(), folder);
                var audit = new Audit(cluster.status().bootstrap(), job)) {
            audit.writeUntilTheJobCatchesUp();
            for (int round = 0; round < rounds; round++) {
                for (String topic : List.of(TRANSACTIONS, GROUPS, "word-count-words-changelog")) {
                    String victim = Integer.toString(leaderOnceAllAreInSync(admin, topic));
                    audit.writeUntilTheJobCatchesUp();
                    cluster.apply(Action.KILL, victim);
                    audit.writeUntilTheJobCatchesUp();
                    cluster.apply(Action.START, victim);
                }
                // Its successor rebuilds the store from the changelog, and must pass over what was never committed.
                audit.writeUntilTheJobCatchesUp();
                job.killAndRestart();
                audit.writeUntilTheJobCatchesUp();
            }
            audit.awaitExactCounts();
            System.out.println(audit.words() + " words counted exactly, through " + 4 * rounds + " kills");
        }
    }

    @Test
    void theCountsAreExactAfterBothCoordinatorsAreKilled() throws Exception {
        try (var cluster = EmbeddedCluster.start(3, SETTINGS);
                var admin = withTopics(cluster.bootstrapServers());
                var job = new Job(cluster.bootstrapServers(), folder);
                var audit = new Audit(cluster.bootstrapServers(), job)) {
            audit.writeUntilTheJobCatchesUp();
            for (String topic : List.of(TRANSACTIONS, GROUPS)) {
                int victim = leaderOnceAllAreInSync(admin, topic);
                audit.writeUntilTheJobCatchesUp();
                cluster.kill(victim);
                audit.writeUntilTheJobCatchesUp();
                cluster.restart(victim);
            }
            audit.awaitExactCounts();
        }
    }

    private static Admin withTopics(String bootstrap) throws Exception {
        var admin = Admin.create(Map.of("bootstrap.servers", bootstrap));
        admin.createTopics(List.of(new NewTopic("lines", 3, (short) 3), new NewTopic("counts", 3, (short) 3)))
                .all()
                .get();
        return admin;
    }

    private static int leaderOnceAllAreInSync(Admin admin, String topic) {
        return await().atMost(Duration.ofMinutes(1))
                .until(() -> firstPartition(admin, topic), first -> first.isr().size() == 3)
                .leader()
                .id();
    }

    private static TopicPartitionInfo firstPartition(Admin admin, String topic) throws Exception {
        return admin.describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .get(topic)
                .partitions()
                .get(0);
    }
}
