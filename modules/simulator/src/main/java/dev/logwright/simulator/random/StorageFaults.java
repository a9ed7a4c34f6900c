package dev.logwright.simulator.random;

import dev.logwright.runtime.simulated.DiskOperation;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedProcess;
import dev.logwright.simulator.world.SimulatedBroker;
import java.util.List;

/** What happens to a disk that keeps what it has been given. */
final class StorageFaults {
    static final List<Fault> ALL =
            List.of(StorageFaults::fillUp, StorageFaults::failForAWhile, StorageFaults::slowDown);

    /** Work that failed just before the repair may take this long to be heard of. */
    private static final int SETTLE_MILLIS = 500;

    private static final int QUICK_WORK_MILLIS = 5;

    private StorageFaults() {}

    private static boolean fillUp(Storm storm, SimulatedBroker victim) {
        SimulatedDisk disk = victim.disk();
        storm.note(victim.host(), "runs out of disk space");
        disk.setCapacity(disk.usedBytes() + storm.dice.between(0, 500));
        repairLater(storm, victim, () -> disk.setCapacity(Long.MAX_VALUE));
        return true;
    }

    static boolean failForAWhile(Storm storm, SimulatedBroker victim) {
        SimulatedDisk disk = victim.disk();
        DiskOperation failing = storm.dice.oneOf(
                DiskOperation.WRITE,
                DiskOperation.CREATE,
                DiskOperation.RENAME,
                DiskOperation.DELETE,
                DiskOperation.TRUNCATE,
                DiskOperation.SYNC_DIRECTORY);
        storm.note(victim.host(), "has a disk on which " + failing + " often fails");
        disk.faults().failWhen((operation, path) -> operation == failing && storm.dice.chance(0.3));
        repairLater(storm, victim, disk.faults()::clear);
        return true;
    }

    private static boolean slowDown(Storm storm, SimulatedBroker victim) {
        SimulatedProcess process = victim.process();
        storm.note(victim.host(), "has a slow disk");
        process.setLongestWork(storm.dice.between(30, SETTLE_MILLIS / 2));
        storm.endAfterAWhile(() -> process.setLongestWork(QUICK_WORK_MILLIS));
        return true;
    }

    /** A log that has gone offline stays so until an operator restarts its broker. */
    private static void repairLater(Storm storm, SimulatedBroker victim, Runnable repair) {
        storm.endAfterAWhile(() -> {
            storm.noteRepair(victim.host(), "has its disk repaired");
            repair.run();
            storm.after(SETTLE_MILLIS, () -> restartIfOffline(storm, victim));
        });
    }

    private static void restartIfOffline(Storm storm, SimulatedBroker broker) {
        if (broker.isAlive() && !broker.isServing()) {
            storm.after(SETTLE_MILLIS, () -> restartIfOffline(storm, broker));
        } else if (broker.replicas().stream()
                .anyMatch(replica -> replica.log().offlineReason().isPresent())) {
            broker.kill();
            broker.start();
        }
    }
}
