package dev.logwright.embedded;

import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that a cluster takes from the machine, and so has to give back. */
final class Site implements AutoCloseable {
    private static final List<String> CHOSEN_HERE = List.of(
            "broker.id", "node.id", "log.dir", "log.dirs", "listeners", "advertised.listeners", "zookeeper.connect");

    /** Kafka's defaults for these suit production, and would cost each test seconds. */
    private static final Map<String, String> QUICK =
            Map.of("group.initial.rebalance.delay.ms", "0", "offsets.topic.num.partitions", "3");

    private final Map<String, String> settings = new TreeMap<>(QUICK);
    private final List<Broker> brokers = new ArrayList<>();
    private final Path folder;
    private @Nullable RunningZooKeeper zooKeeper;

    Site(Map<String, String> given) {
        for (String name : CHOSEN_HERE) {
            if (given.containsKey(name)) {
                throw new IllegalArgumentException(name + " cannot be set: an embedded cluster chooses it");
            }
        }
        settings.putAll(given);
        try {
            folder = Files.createTempDirectory("logwright-embedded-");
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder for the cluster", e);
        }
    }

    Path folder() {
        return folder;
    }

    List<Broker> brokers() {
        return List.copyOf(brokers);
    }

    /** Call it before the first broker starts. */
    void addZooKeeper() {
        try {
            zooKeeper = RunningZooKeeper.start(folder.resolve("zookeeper"));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot start the cluster's ZooKeeper", e);
        }
        settings.put("zookeeper.connect", zooKeeper.address().toString());
    }

    Broker addBroker() {
        if (zooKeeper == null && !brokers.isEmpty()) {
            throw new IllegalStateException("a cluster of one has no ZooKeeper and cannot grow: start it with two");
        }
        var broker = new Broker(brokers.size() + 1, folder, settings);
        broker.start();
        brokers.add(broker);
        return broker;
    }

    /** Kills the brokers: their data is about to go, so a clean shutdown would only take time. */
    @Override
    public void close() {
        var steps = new ArrayList<Runnable>();
        brokers.stream().filter(Broker::isRunning).forEach(broker -> steps.add(broker::kill));
        if (zooKeeper != null) {
            steps.add(zooKeeper::close);
        }
        steps.add(this::deleteFolder);
        RuntimeException failure = null;
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (RuntimeException e) {
                if (failure == null) {
                    failure = new IllegalStateException("the embedded cluster did not end well: " + e, e);
                } else {
                    failure.addSuppressed(e);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void deleteFolder() {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot delete " + folder, e);
        }
    }
}
