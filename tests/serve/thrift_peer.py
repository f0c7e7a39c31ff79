"""Thrift over loopback, for mock peers: with generated code, or by field ids alone."""

import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from harness import PATIENCE
from thrift.protocol.TCompactProtocol import TCompactProtocol
from thrift.Thrift import TMessageType, TType
from thrift.transport.TSocket import TSocket
from thrift.transport.TTransport import TBufferedTransport, TTransportException

Struct = dict[int, Any]


def protocol_on(connection: socket.socket, kind: Any = TCompactProtocol) -> Any:
    transport = TSocket()
    transport.setHandle(connection)
    return kind(TBufferedTransport(transport))


@contextmanager
def connect(port: int, kind: Any = TCompactProtocol) -> Iterator[Any]:
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
        yield protocol_on(connection, kind)


class ThriftServer(socketserver.ThreadingTCPServer):
    """Calls `process(protocol)` for each message."""

    daemon_threads = True

    def __init__(self, process: Callable[[Any], object]) -> None:
        class Handler(socketserver.BaseRequestHandler):
            def handle(self) -> None:
                protocol = protocol_on(self.request)
                with suppress(TTransportException, EOFError):
                    while True:
                        process(protocol)

        super().__init__(("127.0.0.1", 0), Handler)
        self.port: int = self.server_address[1]
        self.host = f"127.0.0.1:{self.port}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


PLAIN = {TType.BOOL: "Bool", TType.I32: "I32", TType.DOUBLE: "Double", TType.STRING: "String"}
TYPES = {bool: TType.BOOL, int: TType.I32, float: TType.DOUBLE, str: TType.STRING, list: TType.LIST}


def read(protocol: Any, kind: int) -> Any:
    if kind in PLAIN:
        return getattr(protocol, "read" + PLAIN[kind])()
    value: Any = {}
    if kind == TType.LIST:
        item, size = protocol.readListBegin()
        value = [read(protocol, item) for _ in range(size)]
        protocol.readListEnd()
    elif kind == TType.MAP:
        key, item, size = protocol.readMapBegin()
        value = {read(protocol, key): read(protocol, item) for _ in range(size)}
        protocol.readMapEnd()
    else:
        protocol.readStructBegin()
        while (field := protocol.readFieldBegin())[1] != TType.STOP:
            value[field[2]] = read(protocol, field[1])
            protocol.readFieldEnd()
        protocol.readStructEnd()
    return value


def write(protocol: Any, value: Any) -> None:
    """A dict is a struct, and a list holds structs."""
    if isinstance(value, list):
        protocol.writeListBegin(TType.STRUCT, len(value))
        for item in value:
            write(protocol, item)
        protocol.writeListEnd()
    elif isinstance(value, dict):
        protocol.writeStructBegin("")
        for number, field in value.items():
            protocol.writeFieldBegin("", TYPES.get(type(field), TType.STRUCT), number)
            write(protocol, field)
            protocol.writeFieldEnd()
        protocol.writeFieldStop()
        protocol.writeStructEnd()
    else:
        getattr(protocol, "write" + PLAIN[TYPES[type(value)]])(value)


def send(protocol: Any, name: str, fields: Struct, kind: int, number: int = 0) -> None:
    protocol.writeMessageBegin(name, kind, number)
    write(protocol, fields)
    protocol.writeMessageEnd()
    protocol.trans.flush()


def receive(protocol: Any) -> tuple[str, int, Struct]:
    name, _, number = protocol.readMessageBegin()
    fields = read(protocol, TType.STRUCT)
    protocol.readMessageEnd()
    return name, number, fields


def call(protocol: Any, name: str, *arguments: Any) -> Any:
    send(protocol, name, dict(enumerate(arguments, 1)), TMessageType.CALL)
    return receive(protocol)[2].get(0)


def serve_by_ids(answer: Callable[[str, Struct], Any]) -> ThriftServer:
    def process(protocol: Any) -> None:
        name, number, fields = receive(protocol)
        send(protocol, name, {0: answer(name, fields)}, TMessageType.REPLY, number)

    return ThriftServer(process)
