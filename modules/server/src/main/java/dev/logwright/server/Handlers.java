package dev.logwright.server;

import static dev.logwright.server.settings.BrokerSettings.AUTO_CREATE_TOPICS;
import static dev.logwright.server.settings.BrokerSettings.BROKER_ID;
import static dev.logwright.server.settings.BrokerSettings.DEFAULT_REPLICATION_FACTOR;
import static dev.logwright.server.settings.BrokerSettings.DELETE_TOPICS;
import static dev.logwright.server.settings.BrokerSettings.FETCH_MAX_BYTES;
import static dev.logwright.server.settings.BrokerSettings.NUM_PARTITIONS;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.handler.AlterConfigsHandler;
import dev.logwright.broker.handler.CreatePartitionsHandler;
import dev.logwright.broker.handler.CreateTopicsHandler;
import dev.logwright.broker.handler.DeleteRecordsHandler;
import dev.logwright.broker.handler.DeleteTopicsHandler;
import dev.logwright.broker.handler.DescribeConfigsHandler;
import dev.logwright.broker.handler.FetchHandler;
import dev.logwright.broker.handler.IncrementalAlterConfigsHandler;
import dev.logwright.broker.handler.ListOffsetsHandler;
import dev.logwright.broker.handler.MetadataHandler;
import dev.logwright.broker.handler.ProduceHandler;
import dev.logwright.broker.handler.TopicPolicy;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Partitions;
import dev.logwright.coordination.admin.AdminHandlers;
import dev.logwright.groups.FindCoordinatorHandler;
import dev.logwright.groups.GroupCoordinator;
import dev.logwright.groups.InternalTopic;
import dev.logwright.groups.InternalTopics;
import dev.logwright.runtime.Clock;
import dev.logwright.semantics.coordinator.TransactionCoordinator;
import dev.logwright.server.settings.ServerSettings;
import java.util.List;
import java.util.stream.Stream;

/** Every kind of request that a broker serves. What it advertises to clients follows from this list. */
final class Handlers {
    private Handlers() {}

    static List<Handler<?, ?>> all(
            ServerSettings settings,
            Clock clock,
            Catalog catalog,
            Partitions partitions,
            GroupCoordinator groups,
            TransactionCoordinator transactions) {
        var policy = new TopicPolicy(
                settings.get(AUTO_CREATE_TOPICS),
                settings.get(DELETE_TOPICS),
                settings.get(NUM_PARTITIONS),
                settings.get(DEFAULT_REPLICATION_FACTOR));
        var own = new DescribeConfigsHandler.OwnSettings(
                settings.get(BROKER_ID), ServerSettings.ALL, settings.values(), settings.topicDefaults());
        List<Handler<?, ?>> forTopics = List.of(
                new ProduceHandler(partitions, clock, Limits.decompressedBytes(settings)),
                new FetchHandler(partitions, settings.get(FETCH_MAX_BYTES)),
                new ListOffsetsHandler(partitions),
                new DeleteRecordsHandler(partitions),
                new MetadataHandler(catalog, policy),
                new CreateTopicsHandler(catalog, policy),
                new DeleteTopicsHandler(catalog, policy),
                new CreatePartitionsHandler(catalog),
                new DescribeConfigsHandler(catalog, own),
                new AlterConfigsHandler(catalog),
                new IncrementalAlterConfigsHandler(catalog));
        List<Handler<?, ?>> forOperators = AdminHandlers.all(catalog, partitions, settings.dataDirectory());
        var internal = new InternalTopics(catalog);
        InternalTopic offsets = settings.groups().topic();
        List<Handler<?, ?>> toFindCoordinators = List.of(new FindCoordinatorHandler(
                catalog, internal, List.of(offsets, settings.transactions().topic())));
        return Stream.of(
                        forTopics,
                        forOperators,
                        toFindCoordinators,
                        groups.handlers(),
                        transactions.handlers(internal, offsets))
                .flatMap(List::stream)
                .toList();
    }
}
