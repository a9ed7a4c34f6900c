package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.broker.catalog.Cluster;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.Errand;
import dev.logwright.coordination.ReplicaNews;
import dev.logwright.coordination.message.Report;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells the controller this broker's news, again and again for as long as there is any. */
final class Reporter {
    private static final long REPEAT_MILLIS = 500;
    private static final long RETRY_MILLIS = 50;

    /** Of each kind, in one request. More would pass a request's limits. */
    private static final int MOST_ITEMS = 2_000;

    private final ControllerLine<Report.Request, Report.Response> line;
    private final int self;
    private final int timeoutMillis;
    private final Errand reporting;
    private final Set<Report.FailedReplica> failed = new LinkedHashSet<>();
    private @Nullable ReplicaNews news;
    private boolean leaving;

    Reporter(Environment environment, Office office, int self, int timeoutMillis) {
        this.line = new ControllerLine<>(environment, Report.API, office::report, timeoutMillis);
        this.self = self;
        this.timeoutMillis = timeoutMillis;
        this.reporting = new Errand(environment.loop(), this::report);
    }

    /** The broker has acted on a new state. A replica that is no longer its own is no longer its failure. */
    void onState(Cluster cluster, ReplicaNews source) {
        news = source;
        failed.removeIf(replica -> !isStillOurs(replica, cluster));
        newsChanged();
    }

    void newsChanged() {
        reporting.request();
    }

    void replicaFailed(TopicPartition partition, UUID topicId) {
        if (failed.add(new Report.FailedReplica(partition, topicId))) {
            newsChanged();
        }
    }

    boolean hasFailures() {
        return !failed.isEmpty();
    }

    void leave() {
        leaving = true;
        newsChanged();
    }

    void switchTo(Contact contact) {
        line.switchTo(contact);
        newsChanged();
    }

    void stop() {
        reporting.stop();
        line.switchTo(null);
    }

    private CompletableFuture<Void> report() {
        if (news == null) {
            return completedFuture(null);
        }
        List<Report.FailedReplica> failures = List.copyOf(failed);
        List<ReplicaNews.Proposal> proposals = List.copyOf(news.proposals());
        List<ReplicaNews.LogSummary> logs = List.copyOf(news.leaderlessLogs());
        if (failures.isEmpty() && proposals.isEmpty() && logs.isEmpty() && !leaving) {
            return completedFuture(null);
        }
        return sendFrom(0, failures, proposals, logs)
                .thenAccept(heard -> reporting.requestIn(heard ? REPEAT_MILLIS : RETRY_MILLIS));
    }

    /** Sends the rest of each list, in as many requests as it takes, and gives whether all were heard. */
    private CompletableFuture<Boolean> sendFrom(
            int from,
            List<Report.FailedReplica> failures,
            List<ReplicaNews.Proposal> proposals,
            List<ReplicaNews.LogSummary> logs) {
        int next = from + MOST_ITEMS;
        boolean more = failures.size() > next || proposals.size() > next || logs.size() > next;
        return send(credentials -> new Report.Request(
                        credentials, leaving, part(failures, from), part(proposals, from), part(logs, from)))
                .thenCompose(
                        heard -> heard && more ? sendFrom(next, failures, proposals, logs) : completedFuture(heard));
    }

    private CompletableFuture<Boolean> send(Function<Credentials, Report.Request> request) {
        return line.call(request, timeoutMillis)
                .handle((response, unreachable) -> unreachable == null && response.error() == ErrorCode.NONE);
    }

    private boolean isStillOurs(Report.FailedReplica replica, Cluster cluster) {
        return cluster.topicIdOf(replica.partition()).equals(Optional.of(replica.topicId()))
                && cluster.placementOf(replica.partition())
                        .orElseThrow()
                        .replicas()
                        .contains(self);
    }

    private static <T> List<T> part(List<T> items, int from) {
        return items.stream().skip(from).limit(MOST_ITEMS).toList();
    }
}
