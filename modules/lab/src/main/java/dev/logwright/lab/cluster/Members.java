package dev.logwright.lab.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.logwright.lab.cluster.LabStatus.State;
import dev.logwright.lab.process.BrokerProcess;
import dev.logwright.lab.process.BrokerProcess.View;
import dev.logwright.lab.process.Poll;
import dev.logwright.lab.process.ZooKeeperProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntUnaryOperator;

/** A cluster's members taken together: who can reach whom, and what they believe of one another. */
final class Members {
    private static final Duration VIEW_PATIENCE = Duration.ofSeconds(2);
    private static final Duration AGREEMENT_PATIENCE = Duration.ofSeconds(10);

    private final SortedMap<Integer, Member<BrokerProcess>> brokers = new ConcurrentSkipListMap<>();
    private final Optional<Member<ZooKeeperProcess>> zooKeeper;
    private final IntUnaryOperator portOfBroker;

    Members(Optional<Member<ZooKeeperProcess>> zooKeeper, IntUnaryOperator portOfBroker) {
        this.zooKeeper = zooKeeper;
        this.portOfBroker = portOfBroker;
    }

    /** Returns the brokers by id. Changing the map changes the cluster. */
    SortedMap<Integer, Member<BrokerProcess>> brokers() {
        return brokers;
    }

    /** Returns the lab's own ZooKeeper, if it has one. */
    Optional<Member<ZooKeeperProcess>> zooKeeper() {
        return zooKeeper;
    }

    /** Tells each broker what it cannot reach. Each end of a link is told, as each makes connections of its own. */
    synchronized CompletableFuture<?> rewire() {
        boolean zooKeeperIsolated = zooKeeper.filter(Member::isIsolated).isPresent();
        List<CompletableFuture<?>> orders = new ArrayList<>();
        brokers.forEach((id, broker) -> {
            boolean alone = broker.isIsolated();
            List<Integer> ports = brokers.entrySet().stream()
                    .filter(other -> !other.getKey().equals(id))
                    .filter(other -> alone || other.getValue().isIsolated())
                    .map(other -> portOfBroker.applyAsInt(other.getKey()))
                    .toList();
            broker.living().ifPresent(node -> orders.add(node.cutOff(ports, alone || zooKeeperIsolated)));
        });
        return CompletableFuture.allOf(orders.toArray(CompletableFuture<?>[]::new));
    }

    /** Returns the broker that most of the running ones take for the controller, unless it has ended. */
    Optional<Integer> controller() {
        return views().stream().collect(groupingBy(View::controller, counting())).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .filter(id -> brokers.containsKey(id) && brokers.get(id).pid() != null);
    }

    /** Gives the running brokers a while to hear of each other, so that a topic made next is spread over them all. */
    void awaitAgreement() throws IOException, InterruptedException {
        Poll.untilTrue(AGREEMENT_PATIENCE, () -> {
            List<Integer> running = brokers.entrySet().stream()
                    .filter(broker -> broker.getValue().state() == State.RUNNING)
                    .map(Map.Entry::getKey)
                    .toList();
            List<View> views = views();
            return views.size() == running.size()
                    && views.stream().allMatch(view -> view.brokers().containsAll(running));
        });
    }

    private List<View> views() {
        List<CompletableFuture<Optional<View>>> asked = brokers.values().stream()
                .filter(broker -> broker.state() == State.RUNNING)
                .flatMap(broker -> broker.living().stream())
                .map(node -> node.view().completeOnTimeout(Optional.empty(), VIEW_PATIENCE.toMillis(), MILLISECONDS))
                .toList();
        return asked.stream().flatMap(view -> view.join().stream()).toList();
    }
}
