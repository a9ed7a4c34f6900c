package dev.logwright.coordination.controller;

import dev.logwright.broker.Futures;
import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.coordination.znode.Admission;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.Registration;
import dev.logwright.coordination.znode.Tombstone;
import dev.logwright.coordination.znode.TopicOverrides;
import dev.logwright.coordination.znode.TopicPlan;
import dev.logwright.coordination.znode.UnreadableZnodeException;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a cluster from ZooKeeper. */
final class LedgerLoader {
    private static final Logger LOG = LoggerFactory.getLogger(Controller.class);

    private final ZooKeeper zooKeeper;

    LedgerLoader(ZooKeeper zooKeeper) {
        this.zooKeeper = zooKeeper;
    }

    /** Reads all that controllers write. It is consistent only if a fenced write succeeds afterwards. */
    CompletableFuture<Ledger> load() {
        var ledger = new Ledger();
        return eachBroker(
                        Layout.ADMITTED,
                        id -> Json.require(zooKeeper, Layout.admission(id), Admission.class)
                                .thenAccept(admission -> ledger.roster().admit(id, admission)))
                .thenCompose(done -> eachChild(
                        Layout.DELETED, id -> Json.require(zooKeeper, Layout.DELETED + "/" + id, Tombstone.class)))
                .thenAccept(tombstones -> tombstones.forEach(ledger.graveyard()::restore))
                .thenCompose(done -> eachChild(Layout.TOPICS, this::topic))
                .thenApply(topics -> {
                    for (TopicRecord topic : topics) {
                        if (ledger.graveyard().holds(topic.name(), topic.id())) {
                            ledger.graveyard().bury(topic);
                        } else {
                            ledger.add(topic);
                        }
                    }
                    return ledger;
                });
    }

    CompletableFuture<List<Roster.Registered>> registrations() {
        return eachBroker(
                        Layout.BROKERS,
                        id -> zooKeeper
                                .read(Layout.broker(id))
                                .thenApply(found -> found.flatMap(node -> registered(id, node))))
                .thenApply(all -> all.stream().flatMap(Optional::stream).toList());
    }

    private static Optional<Roster.Registered> registered(int id, Znode node) {
        try {
            return Optional.of(new Roster.Registered(
                    id, node.created(), Json.read(Layout.broker(id), node.data(), Registration.class)));
        } catch (UnreadableZnodeException e) {
            LOG.warn("Broker {} cannot join. {}", id, e.getMessage());
            return Optional.empty();
        }
    }

    /** A partition with no state was still being made, or was already erased, when the last controller went. */
    private CompletableFuture<TopicRecord> topic(String name) {
        return Json.require(zooKeeper, Layout.topic(name))
                .thenCombine(
                        Json.require(zooKeeper, Layout.config(name), TopicOverrides.class),
                        (plan, overrides) -> new TopicRecord(
                                name,
                                Json.read(Layout.topic(name), plan.data(), TopicPlan.class),
                                checked(name, overrides),
                                plan.version()))
                .thenCompose(topic -> Futures.each(
                                topic.partitions(),
                                partition -> zooKeeper
                                        .read(Layout.state(partition.id()))
                                        .thenAccept(found -> found.ifPresent(partition::restore)))
                        .thenApply(restored -> topic));
    }

    /** A value that brokers cannot parse would stop them all. */
    private static Map<String, String> checked(String topic, TopicOverrides overrides) {
        try {
            overrides
                    .config()
                    .forEach((name, value) -> TopicSettings.named(name).parse(String.valueOf(value)));
            return overrides.config();
        } catch (InvalidSettingException e) {
            throw new UnreadableZnodeException(Layout.config(topic), "is damaged or was edited: " + e.getMessage());
        }
    }

    private <T> CompletableFuture<List<T>> eachChild(String path, Function<String, CompletableFuture<T>> reader) {
        return zooKeeper.children(path).thenCompose(names -> Futures.each(names, reader));
    }

    private <T> CompletableFuture<List<T>> eachBroker(String path, Function<Integer, CompletableFuture<T>> reader) {
        return zooKeeper
                .children(path)
                .thenCompose(names -> Futures.each(
                        names.stream()
                                .filter(LedgerLoader::isBrokerId)
                                .map(Integer::valueOf)
                                .toList(),
                        reader));
    }

    private static boolean isBrokerId(String name) {
        return name.matches("0|[1-9][0-9]{0,9}") && Long.parseLong(name) <= Integer.MAX_VALUE;
    }
}
