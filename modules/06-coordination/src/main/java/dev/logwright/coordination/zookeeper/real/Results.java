package dev.logwright.coordination.zookeeper.real;

import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import org.apache.zookeeper.KeeperException.Code;

/** Puts ZooKeeper's result codes into our terms. */
final class Results {
    private Results() {}

    /** Returns the failure that a code other than {@code OK} stands for. {@code what} says what was being done. */
    static ZooKeeperException failure(int code, int step, String what) {
        Code known = Code.get(code);
        Kind kind = switch (known) {
            case CONNECTIONLOSS, OPERATIONTIMEOUT, REQUESTTIMEOUT, SESSIONMOVED -> Kind.CONNECTION_LOST;
            case SESSIONEXPIRED -> Kind.SESSION_OVER;
            case NONODE -> Kind.NO_NODE;
            case NODEEXISTS -> Kind.NODE_EXISTS;
            case BADVERSION -> Kind.BAD_VERSION;
            case NOTEMPTY -> Kind.NOT_EMPTY;
            default -> Kind.REFUSED;
        };
        return new ZooKeeperException(kind, step, kind == Kind.REFUSED ? what + " (" + known + ")" : what);
    }
}
