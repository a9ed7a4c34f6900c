package dev.logwright.simulator.random;

import dev.logwright.runtime.simulated.Hold;
import dev.logwright.runtime.simulated.Packet;
import dev.logwright.simulator.world.Calls;
import dev.logwright.simulator.world.PrivateApi;
import dev.logwright.simulator.world.SimulatedBroker;
import java.util.List;
import java.util.function.Predicate;

/** What happens on the network. */
final class LinkFaults {
    static final List<Fault> ALL = List.of(
            LinkFaults::isolate,
            LinkFaults::cutOneWay,
            LinkFaults::breakConnections,
            LinkFaults::slowDown,
            LinkFaults::clogOneByOne,
            LinkFaults::delayStragglers,
            holding(PrivateApi.POLL),
            holding(PrivateApi.REPORT),
            holding(PrivateApi.REPLICA_FETCH));

    private LinkFaults() {}

    private static boolean isolate(Storm storm, SimulatedBroker victim) {
        victim.isolate();
        storm.endAfterAWhile(victim::reconnect);
        return true;
    }

    private static boolean cutOneWay(Storm storm, SimulatedBroker victim) {
        String host = victim.host();
        String other = storm.scene.anyBroker().host();
        if (!other.equals(host)) {
            hold(
                    storm,
                    host,
                    "packets to " + other,
                    packet -> packet.from().equals(host) && packet.to().equals(other));
        } else if (storm.dice.chance(0.5)) {
            hold(storm, host, "outgoing packets", packet -> packet.from().equals(host));
        } else {
            hold(storm, host, "incoming packets", packet -> packet.to().equals(host));
        }
        return true;
    }

    private static boolean breakConnections(Storm storm, SimulatedBroker victim) {
        storm.note(victim.host(), "has all its connections broken");
        storm.world.network().breakConnections((from, to) -> from.equals(victim.host()));
        return true;
    }

    private static boolean slowDown(Storm storm, SimulatedBroker victim) {
        int longest = storm.dice.spread(20, 500);
        String host = victim.host();
        storm.note(host, "has its packets delayed by up to " + longest + " ms");
        storm.world.network().setDelay(packet -> touches(packet, host) ? storm.dice.between(0, longest) : 0);
        storm.endAfterAWhile(() -> storm.world.network().setDelay(packet -> 0));
        return true;
    }

    /** Stalls brokers one after another, and frees them in some other order. */
    private static boolean clogOneByOne(Storm storm, SimulatedBroker victim) {
        int delay = 0;
        for (SimulatedBroker broker : List.of(victim, storm.scene.anyBroker(), storm.scene.anyBroker())) {
            storm.after(delay, () -> hold(storm, broker.host(), "packets", packet -> touches(packet, broker.host())));
            delay += storm.dice.spread(10, 1_000);
        }
        return true;
    }

    /** One kind of conversation stalls while all else goes on: at one broker, or at several. */
    static Fault holding(PrivateApi api) {
        return (storm, victim) -> {
            Calls calls = storm.world.calls();
            boolean answers = storm.dice.chance(0.5);
            Predicate<Packet> choice = packet -> false;
            List<SimulatedBroker> callers = storm.world.brokers().stream()
                    .filter(broker -> broker.equals(victim) || storm.dice.chance(0.5))
                    .toList();
            for (SimulatedBroker caller : callers) {
                String host = caller.host();
                choice = choice.or(answers ? calls.responses(api.key(), host) : calls.requests(api.key(), host));
            }
            List<String> hosts = callers.stream().map(SimulatedBroker::host).toList();
            hold(storm, hosts, answers ? api + "' answers" : api.toString(), choice);
            return true;
        };
    }

    /** A few connections are unlucky with their packets. New ones are not, so the old packets arrive out of their time. */
    static boolean delayStragglers(Storm storm, SimulatedBroker victim) {
        PrivateApi api = storm.dice.oneOf(PrivateApi.values());
        Hold hold =
                hold(storm, victim.host(), "next " + api, storm.world.calls().requests(api.key(), victim.host()));
        storm.after(storm.dice.spread(20, 500), hold::catchNoMore);
        return true;
    }

    private static Hold hold(Storm storm, String host, String what, Predicate<Packet> choice) {
        return hold(storm, List.of(host), what, choice);
    }

    private static Hold hold(Storm storm, List<String> hosts, String what, Predicate<Packet> choice) {
        hosts.forEach(host -> storm.note(host, "has its " + what + " held up"));
        Hold hold = storm.world.network().hold(choice);
        boolean lost = storm.dice.chance(0.25);
        storm.endAfterAWhile(() -> {
            String end = lost ? "loses its held " + what : "has its " + what + " let through";
            hosts.forEach(host -> storm.noteRepair(host, end));
            if (lost) {
                hold.drop();
            } else {
                hold.release();
            }
        });
        return hold;
    }

    private static boolean touches(Packet packet, String host) {
        return packet.from().equals(host) || packet.to().equals(host);
    }
}
