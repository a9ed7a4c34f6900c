package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logwright.interop.Outage;
import dev.logwright.lab.cluster.Action;
import dev.logwright.lab.cluster.LocalCluster;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;

/** Strikes a cluster at random, one fault at a time. */
final class Faults {
    static final int BROKERS = 3;

    /** A new process has no leaks, so this broker is only ever paused or isolated. */
    static final int SURVIVOR = 1;

    private static final List<Action> SURVIVABLE = List.of(Action.PAUSE, Action.ISOLATE);
    private static final List<Action> ALL = List.of(Action.PAUSE, Action.ISOLATE, Action.KILL, Action.STOP);

    /** Around the lab's session timeout of 3 s, so that a brief fault may or may not cost a session. */
    private static final int LONGEST_BRIEF_MILLIS = 4_000;

    private static final int LONGEST_CALM_MILLIS = 10_000;

    private final LocalCluster cluster;
    private final Admin admin;
    private final Random random;
    private final Queue<String> news = new ConcurrentLinkedQueue<>();

    Faults(LocalCluster cluster, Admin admin, Random random) {
        this.cluster = cluster;
        this.admin = admin;
        this.random = random;
        cluster.listen(news::add);
    }

    /** Lets some time pass, strikes, waits for the cluster to recover, and returns what it did. */
    String strike() throws Exception {
        Thread.sleep(random.nextInt(LONGEST_CALM_MILLIS));
        String controller = await("a controller")
                .atMost(Clients.PATIENCE)
                .until(() -> cluster.status().controller(), Objects::nonNull)
                .toString();
        String anyBroker = Integer.toString(1 + random.nextInt(BROKERS));
        String id = pick(List.of(LocalCluster.ZOOKEEPER, controller, anyBroker, anyBroker));
        Action fault = pick(id.equals(Integer.toString(SURVIVOR)) ? SURVIVABLE : ALL);
        boolean brief = random.nextInt(3) == 0;

        var outage = new Outage(cluster, fault, id);
        Thread.sleep(random.nextInt(LONGEST_BRIEF_MILLIS));
        if (brief) {
            outage.end();
        } else {
            outage.endOnceNoticed();
        }
        awaitHealth();
        return fault + " " + id + (id.equals(controller) ? ", controller" : "") + (brief ? ", briefly" : "");
    }

    private void awaitHealth() {
        await("every replica of every topic in sync")
                .atMost(Clients.PATIENCE)
                .pollInterval(Duration.ofMillis(500))
                .failFast(() ->
                        assertThat(news).noneMatch(line -> line.contains("crashed") || line.contains("not cleanly")))
                .ignoreExceptionsInstanceOf(ExecutionException.class)
                .until(this::isInSync);
    }

    private boolean isInSync() throws ExecutionException, InterruptedException {
        Set<String> names = admin.listTopics(new ListTopicsOptions().listInternal(true))
                .names()
                .get();
        return admin.describeTopics(names).allTopicNames().get().values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .allMatch(partition -> partition.leader() != null
                        && partition.isr().size() == partition.replicas().size());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
