package dev.logwright.simulator.random;

import static dev.logwright.simulator.world.PrivateApi.POLL;
import static dev.logwright.simulator.world.PrivateApi.REPLICA_FETCH;
import static dev.logwright.simulator.world.PrivateApi.REPORT;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the kinds of fault for one run. Half the runs take a few at random. The others begin with a theme: kinds that
 * attack one mechanism from several sides, and that chance alone would seldom bring together.
 */
final class FaultMix {
    private static final int FEWEST_KINDS = 3;

    private static final List<Fault> EVERY_KIND = Stream.of(
                    ProcessFaults.ALL, LinkFaults.ALL, ZooKeeperFaults.ALL, StorageFaults.ALL, Meddling.ALL)
            .flatMap(List::stream)
            .toList();

    private static final List<Fault> AGAINST_LOG_MATCHING =
            List.of(LinkFaults.holding(REPLICA_FETCH), LinkFaults::delayStragglers, Meddling::passLeadershipAround);
    private static final List<Fault> AGAINST_THE_IN_SYNC_SET = List.of(
            LinkFaults.holding(REPORT),
            LinkFaults.holding(POLL),
            LinkFaults.holding(REPLICA_FETCH),
            ProcessFaults::loseDisk);
    private static final List<Fault> AGAINST_THE_CONTROLLER = List.of(
            ZooKeeperFaults::holdSomething,
            ZooKeeperFaults::loseReplies,
            ZooKeeperFaults::expire,
            Meddling::forceElection,
            Meddling::passLeadershipAround);
    private static final List<Fault> AGAINST_RECOVERY =
            List.of(ProcessFaults::crashInTheMiddleOfWriting, ProcessFaults::cutPower, StorageFaults::failForAWhile);

    private static final List<List<Fault>> THEMES =
            List.of(AGAINST_LOG_MATCHING, AGAINST_THE_IN_SYNC_SET, AGAINST_THE_CONTROLLER, AGAINST_RECOVERY);

    private FaultMix() {}

    static List<Fault> choose(Dice dice) {
        boolean themed = dice.chance(0.5);
        List<Fault> kinds = new ArrayList<>(themed ? dice.pick(THEMES) : List.of());
        double share = themed ? 0.04 : dice.oneOf(0.1, 0.2, 0.4);
        EVERY_KIND.stream().filter(kind -> dice.chance(share)).forEach(kinds::add);
        while (kinds.size() < FEWEST_KINDS) {
            kinds.add(dice.pick(EVERY_KIND));
        }
        return kinds;
    }
}
