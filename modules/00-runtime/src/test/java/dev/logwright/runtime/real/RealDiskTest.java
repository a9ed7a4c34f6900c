package dev.logwright.runtime.real;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskContract;

class RealDiskTest extends DiskContract {
    @Override
    protected Disk newDisk() {
        return new RealDisk();
    }
}
