package worker_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/imprint-cms/imprint/web/edge/worker/workertest"
)

// flood calls one Durable Object from inside, since this many requests would take too long.
const flood = `
import { Meter as Real } from "./worker.js";
export class Meter extends Real {
  async flood() {
    const rows = () => this.ctx.storage.sql.exec("SELECT count(*) AS n FROM windows").one().n;
    let refused = 0;
    for (let i = 0; i < 7000; i++) refused += (await this.count("client " + i, 1, 3600)).refused;
    const full = rows(), armed = (await this.ctx.storage.getAlarm()) !== null, later = Date.now() + 3600_000;
    Date.now = () => later;
    await this.alarm();
    return { refused, full, armed, afterTheWindow: rows() };
  }
}
export default { fetch: async (_, env) => Response.json(await env.METER.getByName("0").flood()) };`

func TestMeterStorageIsBoundedAndEmptiesItself(t *testing.T) {
	t.Parallel()
	got := get(t, workertest.Launch(t, t.TempDir(), workertest.Options{Wrapper: flood}).URL)
	if want := `{"refused":0,"full":6250,"armed":true,"afterTheWindow":0}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(body)
}
