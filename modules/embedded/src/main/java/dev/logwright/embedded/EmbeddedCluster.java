package dev.logwright.embedded;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.logwright.clients.Admin;
import dev.logwright.clients.NewTopic;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Brokers in this JVM, on free loopback ports and in a temporary folder, with a ZooKeeper if there are several. Their
 * ids count from 1. It is thread-safe.
 *
 * <p>The methods that find a broker wait until all running brokers name the same running one, so after a kill they
 * return its successor. They throw an {@code IllegalStateException} if there is none within a minute.
 */
public final class EmbeddedCluster implements AutoCloseable {
    private static final int USUAL_REPLICAS = 3;

    private final Site site;
    private boolean closed;

    private EmbeddedCluster(Site site) {
        this.site = site;
    }

    /** Starts brokers with their default settings, and returns once they serve clients. */
    public static EmbeddedCluster start(int brokers) {
        return start(brokers, Map.of());
    }

    /**
     * Starts brokers that all have these settings, and returns once they serve clients.
     *
     * @throws IllegalArgumentException if a setting is unknown, has a bad value, or names an id, a port or a folder
     */
    public static EmbeddedCluster start(int brokers, Map<String, String> settings) {
        if (brokers < 1) {
            throw new IllegalArgumentException("a cluster cannot have " + brokers + " brokers");
        }
        var cluster = new EmbeddedCluster(new Site(settings));
        try {
            if (brokers > 1) {
                cluster.site.addZooKeeper();
            }
            for (int i = 0; i < brokers; i++) {
                cluster.site.addBroker();
            }
            cluster.awaitMembers();
            return cluster;
        } catch (RuntimeException e) {
            try (cluster) {
                throw e;
            }
        }
    }

    /** Returns the value for a client's {@code bootstrap.servers}. It names every broker, running or not. */
    public synchronized String bootstrapServers() {
        return addresses(brokers().stream());
    }

    /** Returns the ids of the brokers that have not been stopped or killed, in order. */
    public synchronized List<Integer> runningBrokers() {
        return running().map(Broker::id).toList();
    }

    /** Makes a topic with three replicas, or one on each running broker if there are fewer. */
    public synchronized void createTopic(String name, int partitions) {
        createTopic(new NewTopic(
                name, partitions, Math.min(USUAL_REPLICAS, runningBrokers().size())));
    }

    /** Makes a topic, and returns once every running broker knows who leads its partitions. */
    public synchronized void createTopic(NewTopic topic) {
        try (Roles roles = roles();
                var admin = new Admin(Map.of("bootstrap.servers", addresses(running())))) {
            roles.awaitMembers();
            admin.createTopic(topic);
            roles.awaitLeaders(topic.name());
        }
    }

    /** Shuts a broker down cleanly, after it has handed its partitions over. */
    public synchronized void stop(int broker) {
        broker(broker).stop();
    }

    /** Ends a broker abruptly. It hands nothing over, syncs nothing, and must recover its logs when it restarts. */
    public synchronized void kill(int broker) {
        broker(broker).kill();
    }

    /** Starts a broker again with its port and its data. One that is running is first stopped cleanly. */
    public synchronized void restart(int broker) {
        Broker restarting = broker(broker);
        if (restarting.isRunning()) {
            restarting.stop();
        }
        restarting.start();
        awaitMembers();
    }

    /**
     * Starts one more broker, and returns its id. No partitions move to it.
     *
     * @throws IllegalStateException if the cluster was started with one broker, which runs alone
     */
    public synchronized int addBroker() {
        checkOpen();
        Broker added = site.addBroker();
        awaitMembers();
        return added.id();
    }

    /** Returns the id of the broker that leads a partition. */
    public synchronized int leader(String topic, int partition) {
        try (Roles roles = roles()) {
            return roles.leader(topic, partition);
        }
    }

    /** Returns the id of the broker that coordinates a consumer group, which need not exist yet. */
    public synchronized int coordinator(String groupId) {
        try (Roles roles = roles()) {
            return roles.coordinator(groupId);
        }
    }

    /** Returns the id of the controller. */
    public synchronized int controller() {
        try (Roles roles = roles()) {
            return roles.controller();
        }
    }

    /** Ends every thread, frees the ports and deletes the data. It may be called again. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            site.close();
        }
    }

    Path folder() {
        return site.folder();
    }

    private void awaitMembers() {
        try (Roles roles = roles()) {
            roles.awaitMembers();
        }
    }

    private Roles roles() {
        if (runningBrokers().isEmpty()) {
            throw new IllegalStateException("no broker is running");
        }
        return new Roles(running().collect(toMap(Broker::id, Broker::address)));
    }

    private Broker broker(int id) {
        List<Broker> all = brokers();
        if (id < 1 || id > all.size()) {
            throw new IllegalArgumentException("there is no broker " + id + ": the ids are 1 to " + all.size());
        }
        return all.get(id - 1);
    }

    private Stream<Broker> running() {
        return brokers().stream().filter(Broker::isRunning);
    }

    private List<Broker> brokers() {
        checkOpen();
        return site.brokers();
    }

    private void checkOpen() {
        if (closed) {
            throw new IllegalStateException("the cluster is closed");
        }
    }

    private static String addresses(Stream<Broker> brokers) {
        return brokers.map(broker -> broker.address().toString()).collect(joining(","));
    }
}
