package dev.logwright.coordination.controller;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.message.Forward;
import dev.logwright.coordination.message.Report;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One turn of a controller's work: decide, write, publish. */
final class Round {
    private final Ledger ledger;
    private final Roster roster;
    private final PartitionReview review;
    private final Inbox inbox;
    private final List<List<Forward.Verdict>> verdicts = new ArrayList<>();

    Round(Ledger ledger, PartitionReview review, Inbox inbox) {
        this.ledger = ledger;
        this.roster = ledger.roster();
        this.review = review;
        this.inbox = inbox;
    }

    /** Enters decisions in the ledger. The judge costs a pass over every topic, so it is made only if needed. */
    void decide(Supplier<Changes> judge) {
        inbox.reports.forEach(this::hear);
        if (!inbox.forwarded.isEmpty()) {
            Changes changes = judge.get();
            inbox.forwarded.forEach(request ->
                    verdicts.add(request.items().stream().map(changes::apply).toList()));
        }
        if (inbox.rebalanceIsDue) {
            ledger.topics().forEach(topic -> topic.partitions().forEach(this::rebalance));
        }
        ledger.touched().forEach(review::review);
    }

    /** Saves what was decided, and admits the brokers that are waiting. */
    CompletableFuture<Void> write(FencedWriter writer) {
        List<Roster.Registered> newcomers = roster.awaitingAdmission();
        newcomers.forEach(broker -> Admissions.prepare(broker, ledger));
        // Deletions are a write of their own, because a new topic may take the paths of a deleted one.
        List<List<Op>> deletions = ledger.graveyard().save(roster.known());
        var decisions = new ArrayList<>(ledger.save());
        newcomers.forEach(broker -> decisions.add(Admissions.save(broker, roster)));
        return unlessEmpty(writer, deletions)
                .thenCompose(deleted -> unlessEmpty(writer, decisions))
                .thenCompose(saved -> newcomers.isEmpty() ? completedFuture(null) : welcome(newcomers, writer));
    }

    void publish(Bulletin bulletin) {
        bulletin.publish();
        for (int index = 0; index < verdicts.size(); index++) {
            var response = new Forward.Response(ErrorCode.NONE, bulletin.position(), verdicts.get(index));
            inbox.forwarded.get(index).answer().complete(response);
        }
    }

    /** Gives admitted brokers what they can lead, so that the first state that they see has it. */
    private CompletableFuture<Void> welcome(List<Roster.Registered> newcomers, FencedWriter writer) {
        newcomers.forEach(broker -> Admissions.complete(broker, ledger));
        ledger.touched().forEach(review::review);
        return unlessEmpty(writer, ledger.save());
    }

    private void hear(Report.Request report) {
        Credentials sender = report.credentials();
        if (!roster.hasAdmitted(sender)) {
            return;
        }
        if (report.leaving() && roster.markLeaving(sender.brokerId())) {
            ledger.chronicle().note("Broker " + sender.brokerId() + " is shutting down, and hands over what it can");
            ledger.touchAll();
        }
        report.failed()
                .forEach(failed ->
                        about(failed.partition(), failed.topicId(), partition -> partition.noteFailure(sender)));
        report.leaderlessLogs()
                .forEach(log -> about(log.partition(), log.topicId(), partition -> partition.noteLog(sender, log)));
        report.proposals()
                .forEach(proposal -> about(
                        proposal.partition(),
                        proposal.topicId(),
                        partition -> Proposals.consider(proposal, sender.brokerId(), partition, roster)));
    }

    private void about(TopicPartition id, UUID topicId, Consumer<PartitionRecord> news) {
        ledger.partition(id, topicId).ifPresent(partition -> {
            news.accept(partition);
            ledger.touch(partition);
        });
    }

    private void rebalance(PartitionRecord partition) {
        PartitionState state = partition.state();
        if (state.move() == null && state.leader() != state.replicas().get(0)) {
            review.electPreferred(partition);
            ledger.touch(partition);
        }
    }

    private static CompletableFuture<Void> unlessEmpty(FencedWriter writer, List<List<Op>> groups) {
        return groups.isEmpty() ? completedFuture(null) : writer.write(groups);
    }
}
