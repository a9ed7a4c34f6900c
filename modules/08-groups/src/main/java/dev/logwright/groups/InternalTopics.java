package dev.logwright.groups;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Catalog;
import dev.logwright.wire.ErrorCode;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes an internal topic when it is first needed. */
public final class InternalTopics {
    private static final Logger LOG = LoggerFactory.getLogger(InternalTopics.class);

    private final Catalog catalog;
    private final Map<String, CompletableFuture<Void>> creations = new TreeMap<>();
    private String lastWarning = "";

    public InternalTopics(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Completes when the topic exists, or an attempt to make it has failed. */
    public CompletableFuture<Void> ensure(InternalTopic topic) {
        if (catalog.cluster().topics().containsKey(topic.name())) {
            return completedFuture(null);
        }
        return creations.compute(topic.name(), (name, last) -> last != null && !last.isDone() ? last : make(topic));
    }

    private CompletableFuture<Void> make(InternalTopic topic) {
        return Refusal.answering(() -> catalog.submit(topic.creation(), false), refusal -> {
            String problem = "Could not make " + topic.name() + ": " + refusal.reason();
            // Losing a race to make the topic is no failure. And clients ask many times a second.
            if (refusal.error() != ErrorCode.TOPIC_ALREADY_EXISTS && !problem.equals(lastWarning)) {
                lastWarning = problem;
                LOG.warn("{}", problem);
            }
            return null;
        });
    }
}
