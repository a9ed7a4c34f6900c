package dev.logwright.benchmarks;

import static dev.logwright.benchmarks.Setup.HOST;
import static dev.logwright.benchmarks.Workbench.jdk;

import dev.logwright.benchmarks.Workbench.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Apache Kafka with its default settings: each broker also a KRaft controller, or all of them on one ZooKeeper. */
final class KafkaCluster implements Cluster {
    /** The heap flags of a broker and of ZooKeeper. */
    record Heaps(List<String> broker, List<String> zooKeeper) {
        static final Heaps SHIPPED = new Heaps(List.of("-Xms1g", "-Xmx1g"), List.of("-Xms512m", "-Xmx512m"));
        static final Heaps OF_THE_LAB = new Heaps(List.of("-Xms64m", "-Xmx512m"), List.of("-Xms16m", "-Xmx256m"));
    }

    /** What Kafka's start scripts give every server. */
    private static final List<String> TUNING = List.of(
            "-XX:+UseG1GC",
            "-XX:MaxGCPauseMillis=20",
            "-XX:InitiatingHeapOccupancyPercent=35",
            "-XX:+ExplicitGCInvokesConcurrent",
            "-XX:MaxInlineLevel=15");

    /** Any 16 bytes will do, in Base64. */
    private static final String CLUSTER_ID = "YmVuY2htYXJrLWthZmthIQ";

    private final Workbench bench;
    private final Setup setup;
    private final Contender release;
    private final Heaps heaps;
    private final List<String> compilerFlags;
    private final List<Program> servers = new ArrayList<>();

    KafkaCluster(Workbench bench, Setup setup, Contender release, Heaps heaps, List<String> compilerFlags) {
        this.bench = bench;
        this.setup = setup;
        this.release = release;
        this.heaps = heaps;
        this.compilerFlags = compilerFlags;
    }

    @Override
    public Duration launch() throws IOException, InterruptedException {
        List<Object> java = List.of(jdk("java"), TUNING, "-cp", bench.kafkaJars(release));
        List<Path> files = new ArrayList<>();
        for (int id = 1; id <= setup.brokers(); id++) {
            Path file = save("broker-" + id, brokerSettings(id));
            files.add(file);
            if (release == Contender.KAFKA_ON_KRAFT) {
                bench.run("StorageTool", java, "kafka.tools.StorageTool", "format", "-t", CLUSTER_ID, "-c", file);
            }
        }
        var readiness = new Readiness(setup);
        if (release == Contender.KAFKA_ON_ZOOKEEPER) {
            String main = "org.apache.zookeeper.server.quorum.QuorumPeerMain";
            servers.add(
                    bench.start("ZooKeeper", java, heaps.zooKeeper(), main, save("zookeeper", zooKeeperSettings())));
        }
        for (Path file : files) {
            servers.add(
                    bench.start("A broker of " + release, java, heaps.broker(), compilerFlags, "kafka.Kafka", file));
        }
        return readiness.await(servers);
    }

    private Properties brokerSettings(int id) {
        String listener = "PLAINTEXT://" + HOST + ":" + (setup.port() + id - 1);
        var settings = new Properties();
        settings.setProperty("log.dirs", bench.file("broker-" + id).toString());
        settings.setProperty("advertised.listeners", listener);
        settings.setProperty("offsets.topic.replication.factor", String.valueOf(setup.replicas()));
        settings.setProperty("group.initial.rebalance.delay.ms", "0");
        if (release == Contender.KAFKA_ON_ZOOKEEPER) {
            settings.setProperty("broker.id", String.valueOf(id));
            settings.setProperty("listeners", listener);
            settings.setProperty("zookeeper.connect", HOST + ":" + coordinationPort(0));
        } else {
            settings.setProperty("node.id", String.valueOf(id));
            settings.setProperty("process.roles", "broker,controller");
            settings.setProperty("listeners", listener + ",CONTROLLER://" + HOST + ":" + coordinationPort(id));
            settings.setProperty("controller.listener.names", "CONTROLLER");
            settings.setProperty("controller.quorum.voters", voters());
        }
        return settings;
    }

    private String voters() {
        return IntStream.rangeClosed(1, setup.brokers())
                .mapToObj(id -> id + "@" + HOST + ":" + coordinationPort(id))
                .collect(Collectors.joining(","));
    }

    private Properties zooKeeperSettings() {
        var settings = new Properties();
        settings.setProperty("dataDir", bench.file("zookeeper").toString());
        settings.setProperty("clientPortAddress", HOST);
        settings.setProperty("clientPort", String.valueOf(coordinationPort(0)));
        settings.setProperty("admin.enableServer", "false");
        return settings;
    }

    private int coordinationPort(int id) {
        return setup.port() + Setup.PORTS / 2 + id;
    }

    private Path save(String name, Properties settings) throws IOException {
        Path file = bench.file(name + ".properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        return file;
    }

    @Override
    public List<ProcessHandle> processes() {
        return servers.stream().map(server -> server.process().toHandle()).toList();
    }

    @Override
    public ProcessHandle firstBroker() {
        return processes().get(servers.size() - setup.brokers());
    }

    @Override
    public void close() {
        servers.forEach(Program::kill);
    }
}
