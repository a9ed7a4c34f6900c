package dev.logwright.coordination.member;

import dev.logwright.coordination.Credentials;
import dev.logwright.coordination.znode.ControllerClaim;

/** Who this broker is, and who the controller is, as ZooKeeper last told it. */
record Contact(Credentials credentials, ControllerClaim controller) {
    boolean isWithSelf() {
        return controller.brokerId() == credentials.brokerId();
    }
}
