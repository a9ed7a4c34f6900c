package dev.logwright.groups;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Cluster;
import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.broker.network.Exchange;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.settings.Setting;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.FindCoordinator;
import dev.logwright.wire.message.FindCoordinator.Request;
import dev.logwright.wire.message.FindCoordinator.Response;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names the leader of a group's partition of {@code __consumer_offsets}. The first to ask causes the topic to be made. */
final class FindCoordinatorHandler implements Handler<Request, Response> {
    private static final Logger LOG = LoggerFactory.getLogger(FindCoordinatorHandler.class);
    private static final byte GROUP = 0;
    private static final String NO_TRANSACTIONS = "This broker has no transactions. Leave transactional.id unset";

    private final Catalog catalog;
    private final GroupSettings settings;
    private CompletableFuture<Void> creation = completedFuture(null);
    private String lastWarning = "";

    FindCoordinatorHandler(Catalog catalog, GroupSettings settings) {
        this.catalog = catalog;
        this.settings = settings;
    }

    @Override
    public Api<Request, Response> api() {
        return FindCoordinator.API;
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        if (request.keyType() != GROUP) {
            warn(NO_TRANSACTIONS);
            return completedFuture(refused(new Refusal(ErrorCode.UNSUPPORTED_VERSION, NO_TRANSACTIONS)));
        }
        return Refusal.answering(
                () -> topicMade().thenApply(tried -> find(request.key())), FindCoordinatorHandler::refused);
    }

    private CompletableFuture<Void> topicMade() {
        if (catalog.cluster().topics().containsKey(GroupCoordinator.TOPIC)) {
            return completedFuture(null);
        }
        if (creation.isDone()) {
            creation = Refusal.answering(() -> catalog.submit(newTopic(), false), refusal -> {
                // Losing a race to make the topic is no failure.
                if (refusal.error() != ErrorCode.TOPIC_ALREADY_EXISTS) {
                    warn("Could not make " + GroupCoordinator.TOPIC + ": " + refusal.reason());
                }
                return null;
            });
        }
        return creation;
    }

    private Change newTopic() {
        return new Change.CreateInternal(
                GroupCoordinator.TOPIC,
                settings.get(GroupSettings.TOPIC_PARTITIONS),
                settings.get(GroupSettings.TOPIC_REPLICAS),
                List.of(
                        set(TopicSettings.CLEANUP_POLICY, "compact"),
                        set(TopicSettings.SEGMENT_BYTES, settings.get(GroupSettings.TOPIC_SEGMENT_BYTES))));
    }

    private Response find(String groupId) {
        Cluster cluster = catalog.cluster();
        Topic topic = cluster.topics().get(GroupCoordinator.TOPIC);
        if (topic == null) {
            throw new Refusal(ErrorCode.COORDINATOR_NOT_AVAILABLE, GroupCoordinator.TOPIC + " has not been made yet");
        }
        TopicPartition home =
                GroupCoordinator.homeOf(groupId, topic.partitions().size());
        Node leader = cluster.brokers().stream()
                .filter(broker ->
                        broker.id() == topic.partitions().get(home.partition()).leader())
                .findFirst()
                .orElseThrow(() -> new Refusal(ErrorCode.COORDINATOR_NOT_AVAILABLE, home + " has no leader"));
        return new Response(
                0,
                ErrorCode.NONE,
                null,
                leader.id(),
                leader.address().host(),
                leader.address().port());
    }

    /** Clients ask many times a second, and most show only the error code. */
    private void warn(String problem) {
        if (!problem.equals(lastWarning)) {
            lastWarning = problem;
            LOG.warn("{}", problem);
        }
    }

    private static Change.Edit set(Setting<?> setting, Object value) {
        return new Change.Edit(setting.name(), Change.Operation.SET, value.toString());
    }

    private static Response refused(Refusal refusal) {
        return new Response(0, refusal.error(), refusal.reason(), -1, "", -1);
    }
}
