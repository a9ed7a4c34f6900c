package dev.logwright.broker.handler;

import dev.logwright.broker.Futures;
import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.storage.TopicName;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Metadata.Request;
import dev.logwright.wire.message.Metadata.Response;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Describes the cluster, after making any topic that was asked for and is missing. Kafka answers first and lets the
 * client ask again; waiting saves the client that round.
 */
public final class MetadataHandler implements Handler<Request, Response> {
    private static final Logger LOG = LoggerFactory.getLogger(MetadataHandler.class);

    private final Catalog catalog;
    private final TopicPolicy policy;

    public MetadataHandler(Catalog catalog, TopicPolicy policy) {
        this.catalog = catalog;
        this.policy = policy;
    }

    @Override
    public Api<Request, Response> api() {
        return Metadata.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        List<String> wanted =
                MetadataAnswer.topicsWanted(request, exchange.header().apiVersion(), catalog.cluster());
        boolean autoCreate = policy.autoCreate() && request.allowAutoTopicCreation();
        List<String> toCreate = wanted.stream()
                .filter(name -> autoCreate && !catalog.cluster().topics().containsKey(name) && !Topic.isInternal(name))
                .filter(name -> TopicName.problem(name).isEmpty())
                .toList();
        var refused = new TreeMap<String, ErrorCode>();
        return Futures.each(toCreate, name -> create(name, refused))
                .thenApply(
                        done -> MetadataAnswer.describe(catalog.cluster(), wanted, name -> whyMissing(name, refused)));
    }

    private CompletableFuture<String> create(String name, Map<String, ErrorCode> refused) {
        var change = new Change.Create(name, policy.partitions(), policy.replicationFactor(), List.of(), List.of());
        return Refusal.answering(() -> catalog.submit(change, false).thenApply(done -> name), refusal -> {
            // Losing a race to make the topic is no failure.
            if (refusal.error() != ErrorCode.TOPIC_ALREADY_EXISTS) {
                if (refused.isEmpty()) {
                    LOG.warn("Could not make the topic {}: {}", name, refusal.reason());
                }
                refused.put(name, refusal.error());
            }
            return name;
        });
    }

    private static ErrorCode whyMissing(String name, Map<String, ErrorCode> refused) {
        return TopicName.problem(name).isPresent()
                ? ErrorCode.INVALID_TOPIC_EXCEPTION
                : refused.getOrDefault(name, ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
    }
}
