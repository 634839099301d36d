// Package cli is a model's command line. A struct of parameters and a build function
// become a program that replicates, sweeps, compares and traces:
//
//	type Params struct {
//		Tellers int `default:"2" help:"Tellers on duty."`
//	}
//
//	func main() { cli.Main(build, experiment.Study{Until: 480}) }
//
// Each field is a flag, by the tags of github.com/alecthomas/kong, and a list of
// values makes a sweep: --tellers 1,2,3. --help lists these and the standard flags.
// Every replication gets a copy of the struct, but they share its slices and maps,
// which the model must therefore only read.
//
// With --out a study is saved as it goes, and --shard or --slurm spread it over
// machines. A file or folder that a parameter names must then stay the same, unless the
// field has the tag input:"no". docs/cluster.md has the details.
package cli
