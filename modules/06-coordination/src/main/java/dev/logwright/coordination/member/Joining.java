package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.CatalogFile;
import dev.logwright.coordination.controller.TopicImport;
import dev.logwright.coordination.znode.ClusterId;
import dev.logwright.coordination.znode.ClusterSecret;
import dev.logwright.coordination.znode.ControllerEpoch;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.storage.DataDirectory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes sure that a data directory and a ZooKeeper belong to one cluster. A new directory joins whichever it finds, or
 * founds one. A single broker's directory can only found one, which takes over its id and its topics.
 *
 * <p>That import goes in steps, and after a crash at any of them the next start carries on: found the cluster, marked as
 * importing; mark the directory as a member; write the topics; clear the mark; delete the old list of topics.
 */
final class Joining {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterCatalog.class);
    private static final int SECRET_BYTES = 24;

    private final Environment environment;
    private final DataDirectory directory;
    private final int brokerId;

    Joining(Environment environment, DataDirectory directory, int brokerId) {
        this.environment = environment;
        this.directory = directory;
        this.brokerId = brokerId;
    }

    /** Gives the cluster's secret. After a {@link JoinException}, neither side has been changed. */
    CompletableFuture<String> join(ZooKeeper zooKeeper) {
        return environment
                .loop()
                .offload(() -> CatalogFile.read(environment.disk(), directory.path(), brokerId))
                .thenApply(file -> file.map(this::importOf))
                .thenCompose(topics -> existingOrNewCluster(zooKeeper, topics.isPresent())
                        .thenCompose(cluster -> enter(zooKeeper, cluster, topics)))
                .thenCompose(entered -> Json.require(zooKeeper, Layout.CLUSTER_SECRET, ClusterSecret.class))
                .thenApply(ClusterSecret::secret);
    }

    private TopicImport importOf(CatalogFile file) {
        try {
            return new TopicImport(file);
        } catch (Refusal refusal) {
            throw refused("cannot be moved into a cluster: " + refusal.reason());
        }
    }

    private CompletableFuture<ClusterId> existingOrNewCluster(ZooKeeper zooKeeper, boolean importing) {
        return Json.fetch(zooKeeper, Layout.CLUSTER_ID, ClusterId.class)
                .thenCompose(existing ->
                        existing.isPresent() ? completedFuture(existing.get()) : newCluster(zooKeeper, importing));
    }

    /** Several brokers may try at once. Each reads the id back, and so gets the winner's. */
    private CompletableFuture<ClusterId> newCluster(ZooKeeper zooKeeper, boolean importing) {
        if (directory.isClusterMember()) {
            throw refused("belongs to the cluster " + directory.clusterId() + ", and this ZooKeeper holds no cluster."
                    + " Check zookeeper.connect and its chroot, or restore ZooKeeper's data");
        }
        requireNoUnlistedLogs(importing);
        var secret = new byte[SECRET_BYTES];
        environment.random().nextBytes(secret);
        var steps = new ArrayList<Op>();
        Layout.FOLDERS.forEach(path -> steps.add(Op.Create.persistent(path, "")));
        steps.add(create(Layout.CLUSTER_ID, new ClusterId(directory.clusterId(), importing ? brokerId : null)));
        steps.add(create(
                Layout.CLUSTER_SECRET, new ClusterSecret(Base64.getUrlEncoder().encodeToString(secret))));
        steps.add(create(Layout.CONTROLLER_EPOCH, new ControllerEpoch(0)));
        return zooKeeper
                .write(steps)
                .exceptionallyCompose(failure -> lostTheRace(failure) ? completedFuture(null) : failedFuture(failure))
                .thenCompose(someoneHas -> Json.fetch(zooKeeper, Layout.CLUSTER_ID, ClusterId.class))
                .thenApply(
                        cluster -> cluster.orElseThrow(
                                () -> new JoinException(
                                        "Something else keeps znodes where this cluster's would go. Add a chroot, such as /logwright, to zookeeper.connect")));
    }

    private CompletableFuture<Void> enter(ZooKeeper zooKeeper, ClusterId cluster, Optional<TopicImport> topics) {
        boolean sameId = cluster.id().equals(directory.clusterId());
        Integer importer = cluster.importingBroker();
        if (directory.isClusterMember() && !sameId) {
            throw refused("belongs to the cluster " + directory.clusterId() + ", and this ZooKeeper holds the cluster "
                    + cluster.id() + ". Check zookeeper.connect, or set log.dirs to another directory");
        }
        boolean ownImportIsUnfinished = topics.isPresent() && sameId && importer != null && importer == brokerId;
        if (ownImportIsUnfinished) {
            return adopt(cluster).thenCompose(adopted -> finishImport(zooKeeper, topics.get()));
        }
        if (topics.isPresent() && !directory.isClusterMember()) {
            throw refused("holds the topics of a single broker, and this ZooKeeper holds the cluster " + cluster.id()
                    + " already. Give it a ZooKeeper or a chroot of its own, or set log.dirs to another directory");
        }
        if (importer != null) {
            throw new JoinException(
                    "Broker " + importer + " is still moving its topics into this cluster. Start that one first");
        }
        requireNoUnlistedLogs(topics.isPresent());
        // A list of topics that is still here has been imported: a crash came just before its deletion.
        return adopt(cluster).thenCompose(adopted -> topics.isPresent() ? deleteCatalogFile() : completedFuture(null));
    }

    private void requireNoUnlistedLogs(boolean hasCatalog) {
        if (!hasCatalog
                && !directory.isClusterMember()
                && !directory.partitions().isEmpty()) {
            throw refused("holds partitions, but " + CatalogFile.NAME
                    + ", which lists their topics, is missing. Restore it from a backup");
        }
    }

    private CompletableFuture<Void> adopt(ClusterId cluster) {
        if (directory.isClusterMember()) {
            return completedFuture(null);
        }
        return directory.joinCluster(
                cluster.id(),
                new UUID(environment.random().nextLong(), environment.random().nextLong()));
    }

    private CompletableFuture<Void> finishImport(ZooKeeper zooKeeper, TopicImport topics) {
        String finished = Json.write(new ClusterId(directory.clusterId(), null));
        return topics.write(zooKeeper, environment.loop())
                .thenCompose(
                        written -> zooKeeper.write(List.of(new Op.Update(Layout.CLUSTER_ID, finished, Op.ANY_VERSION))))
                .thenRun(() -> LOG.info("The topics of {} are now in ZooKeeper", directory.path()))
                .thenCompose(done -> deleteCatalogFile());
    }

    private CompletableFuture<Void> deleteCatalogFile() {
        return environment.loop().offload(() -> {
            environment.disk().delete(directory.path().resolve(CatalogFile.NAME));
            return null;
        });
    }

    private JoinException refused(String problem) {
        return new JoinException(directory.path() + " " + problem);
    }

    private static boolean lostTheRace(Throwable failure) {
        return Failures.cause(failure) instanceof ZooKeeperException refused
                && refused.kind() == ZooKeeperException.Kind.NODE_EXISTS;
    }

    private static Op create(String path, Record value) {
        return Op.Create.persistent(path, Json.write(value));
    }
}
