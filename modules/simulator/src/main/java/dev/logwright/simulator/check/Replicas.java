package dev.logwright.simulator.check;

import dev.logwright.broker.partition.Partition;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.world.Decision;
import dev.logwright.simulator.world.SimulatedBroker;
import dev.logwright.simulator.world.World;
import dev.logwright.storage.StorageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Keeps a watch on every open replica of every running broker, and a ledger for every partition there has been. */
final class Replicas {
    private record Identity(UUID topicId, int partition) {}

    private final World world;
    private final Map<Identity, Ledger> ledgers = new LinkedHashMap<>();
    private final Map<SimulatedBroker, Map<Partition, ReplicaWatch>> watches = new LinkedHashMap<>();
    private final Map<Ledger, List<ReplicaWatch>> watchesByLedger = new LinkedHashMap<>();

    Replicas(World world) {
        this.world = world;
        world.afterEachTask(this::inspect);
        world.decisions().observe((before, after) -> checkElectable(after));
    }

    /** Returns the ledger of the topic that now has this name. With no such topic, it is empty. */
    Ledger ledgerOf(TopicPartition partition) {
        return world.decisions()
                .about(partition)
                .map(decision -> ledgerOf(decision.topicId(), partition))
                .orElseGet(() -> new Ledger(partition));
    }

    List<ReplicaWatch> online() {
        List<ReplicaWatch> all = new ArrayList<>();
        watches.values().forEach(ofBroker -> all.addAll(ofBroker.values()));
        all.removeIf(watch -> !watch.isOnline());
        return all;
    }

    private Ledger ledgerOf(UUID topicId, TopicPartition partition) {
        return ledgers.computeIfAbsent(new Identity(topicId, partition.partition()), none -> new Ledger(partition));
    }

    private void inspect(SimulatedBroker broker) {
        Map<Partition, ReplicaWatch> known = watches.computeIfAbsent(broker, none -> new LinkedHashMap<>());
        Collection<Partition> open = broker.replicas();
        for (Partition replica : open) {
            ReplicaWatch watch = known.get(replica);
            boolean isNew = watch == null;
            if (watch == null) {
                watch = new ReplicaWatch(world.trace(), broker, replica, ledgerOf(replica.topicId(), replica.id()));
                known.put(replica, watch);
                watchesOf(watch.ledger).add(watch);
            }
            if (watch.isOnline() && (update(watch) || isNew)) {
                checkElectable(replica.id());
            }
        }
        if (known.size() > open.size()) {
            var closed = new LinkedHashMap<>(known);
            open.forEach(closed::remove);
            closed.forEach((replica, watch) -> {
                known.remove(replica);
                watchesOf(watch.ledger).remove(watch);
            });
        }
    }

    private boolean update(ReplicaWatch watch) {
        try {
            return watch.update();
        } catch (StorageException e) {
            String detail = watch.broker.host() + " cannot read back its log: " + e.getMessage();
            world.trace().report(Invariant.INDEXES_MATCH_THE_LOG, watch.replica.id(), detail, e);
            return false;
        }
    }

    private void checkElectable(TopicPartition partition) {
        world.decisions().about(partition).ifPresent(this::checkElectable);
    }

    private void checkElectable(Decision decision) {
        for (ReplicaWatch watch : watchesOf(ledgerOf(decision.topicId(), decision.partition()))) {
            if (decision.electable().contains(watch.broker.id()) && watch.isOnline()) {
                watch.requireEverythingCommitted("could be elected");
            }
        }
    }

    private List<ReplicaWatch> watchesOf(Ledger ledger) {
        return watchesByLedger.computeIfAbsent(ledger, none -> new ArrayList<>());
    }
}
