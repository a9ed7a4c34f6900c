package dev.logwright.server;

import static dev.logwright.server.settings.BrokerSettings.BROKER_ID;
import static dev.logwright.server.settings.BrokerSettings.BROKER_RACK;
import static dev.logwright.server.settings.BrokerSettings.CLEANER_BACKOFF_MS;
import static dev.logwright.server.settings.BrokerSettings.CLEANER_ENABLE;
import static dev.logwright.server.settings.BrokerSettings.MAX_PARTITIONS;
import static dev.logwright.server.settings.BrokerSettings.RETENTION_CHECK_INTERVAL_MS;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.broker.catalog.CatalogRules;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.StandaloneCatalog;
import dev.logwright.broker.network.Sessions;
import dev.logwright.broker.partition.Chore;
import dev.logwright.broker.partition.PartitionRules;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.groups.GroupCoordinator;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.Network;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.storage.DataDirectory;
import dev.logwright.storage.StorageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A whole broker, on a real or a simulated {@link Environment}. Call it on that environment's loop. */
public final class Server {
    private final Environment environment;
    private final ServerSettings settings;
    private final DataDirectory directory;
    private final StandaloneCatalog catalog;
    private final Partitions partitions;
    private final GroupCoordinator groups;
    private final Sessions sessions;
    private final List<Runnable> toStop = new ArrayList<>();
    private Address address;

    private Server(Environment environment, ServerSettings settings, DataDirectory directory) throws IOException {
        this.environment = environment;
        this.settings = settings;
        this.directory = directory;
        this.address = settings.listeners().advertised();
        int id = settings.get(BROKER_ID);
        var catalogRules = new CatalogRules(settings.get(MAX_PARTITIONS), settings.topicDefaults());
        catalog = new StandaloneCatalog(environment, directory, id, catalogRules);
        partitions = new Partitions(
                environment.loop(),
                id,
                directory,
                catalog,
                settings.topicDefaults(),
                (partition, topicId, log, waits) -> PartitionRules.standalone(log));
        groups = new GroupCoordinator(environment, settings.groups(), id, catalog, partitions);
        toStop.add(groups::stop);
        sessions = new Sessions(
                environment,
                Handlers.all(settings, environment.clock(), catalog, partitions, groups),
                Limits.forConnections(settings));
    }

    /**
     * Recovers the logs, and only then listens. The future completes when clients can be served, or fails with a {@link
     * StartupException}.
     */
    public static CompletableFuture<Server> start(Environment environment, ServerSettings settings) {
        DataDirectory directory;
        try {
            directory = DataDirectory.open(environment, settings.dataDirectory(), settings.get(BROKER_ID));
        } catch (StorageException e) {
            return failedFuture(explained(e));
        }
        CompletableFuture<Server> started;
        try {
            started = new Server(environment, settings, directory).open();
        } catch (IOException e) {
            started = failedFuture(e);
        }
        return started.exceptionallyCompose(failure -> directory
                .close()
                .exceptionally(alsoFailed -> null)
                .thenCompose(closed -> failedFuture(explained(Failures.cause(failure)))));
    }

    /** Where clients can reach this broker. */
    public Address address() {
        return address;
    }

    /** Stops serving, syncs every log and unlocks the data directory. */
    public CompletableFuture<Void> shutdown() {
        toStop.forEach(Runnable::run);
        sessions.close();
        partitions.stop();
        return catalog.settle().thenCompose(settled -> directory.close());
    }

    private CompletableFuture<Server> open() {
        return catalog.start(cluster -> partitions.onChange(cluster).thenCompose(ready -> groups.onChange(cluster)))
                .thenCompose(recovered -> catalog.settle())
                .thenCompose(settled -> listen())
                .thenCompose(this::announce)
                .thenApply(announced -> startChores());
    }

    private CompletableFuture<Network.Listener> listen() {
        Address wanted = settings.listeners().bound();
        return environment.network().listen(wanted, sessions::accept).exceptionally(failure -> {
            Throwable cause = Failures.cause(failure);
            throw new StartupException(
                    "Cannot listen on " + wanted + ": " + cause.getMessage()
                            + ". Stop whatever is using the port, or change the setting listeners",
                    cause);
        });
    }

    private CompletableFuture<Void> announce(Network.Listener listener) {
        toStop.add(listener::close);
        address = settings.listeners().advertised(listener.address().port());
        String rack = settings.get(BROKER_RACK);
        return catalog.register(new Node(settings.get(BROKER_ID), address, rack.isEmpty() ? null : rack));
    }

    private Server startChores() {
        toStop.add(Chore.retention(environment.loop(), partitions, settings.get(RETENTION_CHECK_INTERVAL_MS))::stop);
        if (settings.get(CLEANER_ENABLE)) {
            toStop.add(Chore.compaction(environment.loop(), partitions, settings.get(CLEANER_BACKOFF_MS))::stop);
        }
        return this;
    }

    private static Throwable explained(Throwable failure) {
        return failure instanceof IOException || failure instanceof StorageException
                ? new StartupException(String.valueOf(failure.getMessage()), failure)
                : failure;
    }
}
