package dev.logwright.coordination.controller;

import dev.logwright.broker.catalog.Node;
import dev.logwright.broker.catalog.Topic;
import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.message.Poll;
import dev.logwright.coordination.message.Position;
import dev.logwright.coordination.znode.ControllerClaim;
import dev.logwright.coordination.znode.Tombstone;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What a controller has published. Brokers see only this, and never a decision that ZooKeeper does not hold yet. */
final class Bulletin {
    /** A topic, the revision in which it last changed, and that in which each of its partitions did. */
    private record Entry(Topic topic, int planVersion, long revision, List<Long> partitionRevisions) {
        /** Returns when a partition of the topic's next state last changed, which may be now. */
        long revisionOf(int index, Topic next, long now) {
            boolean same = topic.id().equals(next.id())
                    && index < partitionRevisions.size()
                    && topic.partitions().get(index).equals(next.partitions().get(index));
            return same ? partitionRevisions.get(index) : now;
        }

        Poll.TopicEntry after(long seen) {
            return Poll.TopicEntry.of(topic, planVersion, index -> partitionRevisions.get(index) > seen);
        }
    }

    private final int controller;
    private final Ledger ledger;
    private final SortedMap<String, Entry> topics = new TreeMap<>();
    private final Map<Integer, Long> admittedEpochs = new TreeMap<>();
    private List<Node> brokers = List.of();
    private Position position;

    Bulletin(ControllerClaim claim, Ledger ledger) {
        this.controller = claim.brokerId();
        this.ledger = ledger;
        this.position = new Position(claim.epoch(), 0);
    }

    Position position() {
        return position;
    }

    /** Whether nothing has been published yet. */
    boolean isEmpty() {
        return position.revision() == 0;
    }

    List<Topic> topics() {
        return topics.values().stream().map(Entry::topic).toList();
    }

    /** Makes a new revision of the round that has just been saved, unless it changed nothing that brokers see. */
    void publish() {
        long revision = position.revision() + 1;
        List<Tombstone> deleted = ledger.graveyard().publish(revision);
        deleted.forEach(tombstone -> topics.remove(tombstone.topic()));
        List<Node> live = ledger.roster().live();
        boolean changed = isEmpty() || !deleted.isEmpty() || !live.equals(brokers);
        for (Topic topic : ledger.endRound()) {
            Entry before = topics.get(topic.name());
            if (before == null || !before.topic().equals(topic)) {
                int planVersion = ledger.topic(topic.name()).orElseThrow().planVersion();
                int count = topic.partitions().size();
                List<Long> partitionRevisions = IntStream.range(0, count)
                        .mapToObj(index -> before == null ? revision : before.revisionOf(index, topic, revision))
                        .toList();
                topics.put(topic.name(), new Entry(topic, planVersion, revision, partitionRevisions));
                changed = true;
            }
        }
        brokers = live;
        ledger.roster()
                .known()
                .forEach(broker -> admittedEpochs.put(broker, ledger.roster().admittedEpoch(broker)));
        if (changed) {
            position = new Position(position.controllerEpoch(), revision);
        }
    }

    /**
     * Whether a broker may be shown this. One that has just restarted may not: it would take up the leadership, and the
     * leader epoch, of its earlier life. One whose session has expired may, and learns that it no longer leads.
     */
    boolean mayShow(Credentials broker) {
        return Objects.equals(admittedEpochs.get(broker.brokerId()), broker.brokerEpoch());
    }

    /** Returns what a broker at that position lacks: the changes since, if they are all known, or else everything. */
    Poll.Response after(Position seen) {
        boolean whole = seen.controllerEpoch() != position.controllerEpoch()
                || !ledger.graveyard().remembersAllAfter(seen.revision());
        long since = whole ? 0 : seen.revision();
        List<Poll.TopicEntry> changed = topics.values().stream()
                .filter(entry -> entry.revision() > since)
                .map(entry -> entry.after(since))
                .toList();
        return new Poll.Response(
                ErrorCode.NONE,
                position,
                controller,
                brokers,
                whole,
                changed,
                ledger.graveyard().after(since));
    }
}
