package dev.logwright.coordination.controller;

import static dev.logwright.broker.catalog.Placement.NO_LEADER;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.CatalogRules;
import dev.logwright.broker.catalog.Change;
import dev.logwright.broker.catalog.Draft;
import dev.logwright.broker.catalog.Placement;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.message.Forward;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.znode.TopicPlan;
import dev.logwright.wire.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Has the changes of one round judged, as a single broker's would be, and enters those that pass in the ledger. */
final class Changes {
    private final Ledger ledger;
    private final PartitionReview review;
    private final Placer placer;
    private final Draft draft;

    Changes(
            Ledger ledger,
            Collection<Topic> published,
            PartitionReview review,
            CatalogRules rules,
            RandomGenerator random) {
        this.ledger = ledger;
        this.review = review;
        this.placer = new Placer(ledger.roster(), ledger.topics(), random);
        this.draft = new Draft(published, rules, placer);
    }

    Forward.Verdict apply(Forward.Item item) {
        try {
            Change change = item.change().toChange();
            if (!hasMadeItsTopicAlready(item)) {
                Topic judged = draft.judge(change, item.id());
                requireRoom(change, judged);
                if (!item.validateOnly()) {
                    draft.make(change, judged);
                    enter(change, judged);
                }
            }
            return Forward.Verdict.ACCEPTED;
        } catch (Refusal refusal) {
            return new Forward.Verdict(refusal.error(), refusal.reason());
        }
    }

    /** Whether this is a second attempt at a creation whose answer was lost. The topic then has the item's id. */
    private boolean hasMadeItsTopicAlready(Forward.Item item) {
        String name = item.change().topic();
        return ledger.topic(name).filter(topic -> topic.id().equals(item.id())).isPresent()
                || ledger.graveyard().holds(name, item.id());
    }

    /** Refuses a change after which the list of topics, or this topic's znode, would be too large for ZooKeeper. */
    private void requireRoom(Change change, Topic judged) {
        Optional<TopicRecord> topic = ledger.topic(judged.name());
        List<PartitionRecord> existing = topic.map(TopicRecord::partitions).orElse(List.of());
        if (existing.isEmpty()) {
            TopicZnodes.requireListable(ledger.listedBytes() + TopicZnodes.listedBytes(judged.name()));
        }
        long growth = TopicZnodes.assignedBytes(assignmentFrom(existing.size(), judged));
        if (change instanceof Change.Reassign reassign && reassign.replicas() != null) {
            growth = TopicZnodes.assignedBytes(List.of(reassign.replicas()))
                    - TopicZnodes.assignedBytes(
                            List.of(existing.get(reassign.partition()).target()));
        }
        if (growth > 0) {
            TopicZnodes.requireStorable(topic.map(TopicRecord::assignedBytes).orElse(0L) + growth);
        }
    }

    private void enter(Change change, Topic judged) {
        TopicRecord topic = ledger.topic(judged.name()).orElseGet(() -> created(change, judged));
        if (change instanceof Change.Delete) {
            ledger.delete(topic);
            ledger.chronicle().note("The topic " + topic.name() + " is deleted");
        } else if (change instanceof Change.Reassign reassign) {
            reassign(topic.partitions().get(reassign.partition()), reassign.replicas());
        } else if (change instanceof Change.Elect elect) {
            elect(topic.partitions().get(elect.partition()), elect.unclean());
        } else {
            for (List<Integer> replicas : assignmentFrom(topic.partitions().size(), judged)) {
                topic.addPartition(replicas);
                placer.notePlaced(replicas);
            }
            topic.setSettings(judged.settings());
            ledger.touch(topic);
        }
    }

    private TopicRecord created(Change change, Topic judged) {
        int growTo = change instanceof Change.CreateInternal internal ? internal.replicationFactor() : 0;
        var topic = new TopicRecord(
                judged.name(), new TopicPlan(judged.id(), List.of(), growTo), judged.settings(), TopicRecord.UNSAVED);
        ledger.add(topic);
        ledger.chronicle()
                .note("The topic " + topic.name() + " is made; partitions: "
                        + judged.partitions().size());
        return topic;
    }

    private void reassign(PartitionRecord partition, @Nullable List<Integer> target) {
        PartitionState.Move move = partition.state().move();
        if (target != null) {
            partition.setTarget(target);
        } else if (move != null) {
            partition.setTarget(move.from());
        }
        ledger.touch(partition);
    }

    private void elect(PartitionRecord partition, boolean unclean) {
        if (unclean) {
            review.electUnclean(partition);
        } else {
            review.electPreferred(partition);
        }
        ledger.touch(partition);
        int leader = partition.state().leader();
        boolean elected = unclean
                ? leader != NO_LEADER
                : leader == partition.state().replicas().get(0);
        // The judging went by the last state that was published, and a broker may have died since.
        if (!elected) {
            throw new Refusal(
                    unclean ? ErrorCode.ELIGIBLE_LEADERS_NOT_AVAILABLE : ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE,
                    "the replica that would have led has just gone offline");
        }
    }

    /** Returns the replicas of each of a topic's partitions from the one numbered {@code first} on. */
    private static List<List<Integer>> assignmentFrom(int first, Topic topic) {
        return topic.partitions().subList(first, topic.partitions().size()).stream()
                .map(Placement::replicas)
                .toList();
    }
}
