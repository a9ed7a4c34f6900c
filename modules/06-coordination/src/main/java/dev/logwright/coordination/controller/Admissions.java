package dev.logwright.coordination.controller;

import dev.logwright.coordination.znode.Admission;
import dev.logwright.coordination.znode.Json;
import dev.logwright.coordination.znode.Layout;
import dev.logwright.coordination.znode.PartitionState;
import dev.logwright.coordination.znode.Registration;
import dev.logwright.coordination.zookeeper.Op;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Lets newly registered brokers in. Their earlier lives must have been ended first, by a review of every partition. The
 * admission is written last of all, so a controller that dies half way leaves its successor to do it all again.
 */
final class Admissions {
    private Admissions() {}

    /** Makes the decisions that must be saved before the admission is. */
    static void prepare(Roster.Registered broker, Ledger ledger) {
        Optional<Admission> last = ledger.roster().lastAdmission(broker.id());
        int id = broker.id();
        if (last.isEmpty()) {
            ledger.topics().forEach(topic -> offerReplicas(topic, id));
            // It has logs only if it was a single broker until now, and nothing says that it stopped cleanly then.
            everywhere(ledger, state -> Eligibility.distrust(state, id));
        } else if (!last.get().directoryId().equals(broker.registration().directoryId())) {
            ledger.chronicle().note("Broker " + id + " has a new data directory, and none of its old logs");
            everywhere(ledger, state -> Eligibility.forget(state, id));
        } else if (!broker.registration().continues(last.get())) {
            ledger.chronicle().note("Broker " + id + " did not shut down cleanly, so its logs are in doubt");
            everywhere(ledger, state -> Eligibility.distrust(state, id));
        }
    }

    static List<Op> save(Roster.Registered broker, Roster roster) {
        String path = Layout.admission(broker.id());
        String data = Json.write(admission(broker));
        return List.of(
                roster.lastAdmission(broker.id()).isEmpty()
                        ? Op.Create.persistent(path, data)
                        : new Op.Update(path, data, Op.ANY_VERSION));
    }

    /** Makes the broker live, now that its admission has been saved. */
    static void complete(Roster.Registered broker, Ledger ledger) {
        ledger.roster().admit(broker.id(), admission(broker));
        ledger.chronicle().note("Broker " + broker.id() + " is admitted, in broker epoch " + broker.epoch());
    }

    /** Applies a rule to every partition. All are touched already, as they are whenever a broker has registered. */
    private static void everywhere(Ledger ledger, UnaryOperator<PartitionState> rule) {
        ledger.touched().forEach(partition -> partition.decide(rule.apply(partition.state())));
    }

    /** An internal topic that was made in a small cluster must not stay fragile in a large one. */
    private static void offerReplicas(TopicRecord topic, int newcomer) {
        for (PartitionRecord partition : topic.partitions()) {
            if (partition.target().size() < topic.growToReplicas()) {
                partition.setTarget(Ids.plus(partition.target(), List.of(newcomer)));
            }
        }
    }

    private static Admission admission(Roster.Registered broker) {
        Registration registration = broker.registration();
        return new Admission(
                broker.epoch(), registration.directoryId(), registration.incarnation(), registration.rack());
    }
}
