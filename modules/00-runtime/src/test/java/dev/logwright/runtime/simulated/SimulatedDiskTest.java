package dev.logwright.runtime.simulated;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskContract;

class SimulatedDiskTest extends DiskContract {
    @Override
    protected Disk newDisk() {
        return new SimulatedDisk(1);
    }
}
