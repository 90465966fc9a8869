import subprocess
import sys
import urllib.request


def test_the_demo_serves_a_page_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as demo:
        try:
            address = demo.stdout.readline().split()[-1]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<html" in opener.open(address, timeout=20).read()
        finally:
            demo.terminate()
        assert demo.wait(30) == 0
        assert demo.stderr.read() == ""
    assert not (tmp_path / "test.db").exists()
