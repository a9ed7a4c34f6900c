package dev.logwright.simulator.random;

import dev.logwright.simulator.world.SimulatedBroker;
import java.util.List;

/** What happens to processes and machines. */
final class ProcessFaults {
    static final List<Fault> ALL = List.of(
            ProcessFaults::kill,
            ProcessFaults::shutDown,
            ProcessFaults::pause,
            ProcessFaults::cutPower,
            ProcessFaults::loseDisk,
            ProcessFaults::crashInTheMiddleOfWriting,
            ProcessFaults::blackout);

    private ProcessFaults() {}

    private static boolean kill(Storm storm, SimulatedBroker victim) {
        return takeDown(storm, victim, victim::kill);
    }

    private static boolean shutDown(Storm storm, SimulatedBroker victim) {
        return victim.isServing() && takeDown(storm, victim, victim::stop);
    }

    private static boolean pause(Storm storm, SimulatedBroker victim) {
        if (!victim.isServing()) {
            return false;
        }
        victim.pause();
        storm.endAfterAWhile(victim::resume);
        return true;
    }

    static boolean cutPower(Storm storm, SimulatedBroker victim) {
        return victim.isAlive() && storm.damage.claimPowerCut(victim) && takeDown(storm, victim, victim::cutPower);
    }

    static boolean loseDisk(Storm storm, SimulatedBroker victim) {
        return victim.isAlive() && storm.damage.claimDisk(victim) && takeDown(storm, victim, victim::replaceDisk);
    }

    /** Between two tasks, a procedure on disk is never half done. */
    static boolean crashInTheMiddleOfWriting(Storm storm, SimulatedBroker victim) {
        if (!victim.isServing()) {
            return false;
        }
        victim.crashAfter(storm.dice.spread(1, 40) - 1, () -> {
            boolean losesPower = storm.dice.chance(0.5) && storm.damage.claimPowerCut(victim);
            takeDown(storm, victim, losesPower ? victim::cutPower : victim::kill);
            storm.count();
        });
        return false;
    }

    private static boolean blackout(Storm storm, SimulatedBroker victim) {
        if (storm.dice.chance(0.6)) {
            return false;
        }
        for (SimulatedBroker broker : storm.world.brokers()) {
            boolean losesPower = storm.damage.allowsPowerCutEverywhere() || broker.equals(victim);
            if (!losesPower || !cutPower(storm, broker)) {
                kill(storm, broker);
            }
        }
        return true;
    }

    private static boolean takeDown(Storm storm, SimulatedBroker victim, Runnable how) {
        boolean wasAlive = victim.isAlive();
        how.run();
        storm.endAfterAWhile(victim::start);
        return wasAlive;
    }
}
