import json
from base64 import b64decode
from hashlib import sha256

from hypothesis import given
from hypothesis import strategies as st
from tlog_scales.tlog import ConsistencyProof, InclusionProof

from ledger.errors import Invalid
from ledger.formats import merkle
from tests.ledger.memory_log import numbered_log

LOG = numbered_log(600)
two_sizes = st.lists(st.integers(1, 600), min_size=2, max_size=2).map(sorted)


def root_by_definition(leaves):
    if len(leaves) <= 1:
        return sha256(b"\x00" + leaves[0] if leaves else b"").digest()
    split = max(2**power for power in range(12) if 2**power < len(leaves))
    return sha256(b"\x01" + root_by_definition(leaves[:split]) + root_by_definition(leaves[split:])).digest()


def is_refused(check, case, **arguments):
    try:
        check(proof=[b64decode(value) for value in case["proof"] or []], **arguments)
    except Invalid:
        return True
    return False


def vectors(shared_data, name):
    cases = [json.loads(line) for line in (shared_data / "tlog" / name).read_bytes().splitlines()]
    assert len(cases) == 98
    return cases


def test_every_inclusion_vector_gets_its_verdict(shared_data):
    for case in vectors(shared_data, "inclusion.jsonl"):
        assert case["wantErr"] == is_refused(
            merkle.check_inclusion,
            case,
            index=case["leafIdx"],
            size=case["treeSize"],
            hashed_leaf=b64decode(case["leafHash"]),
            root=b64decode(case["root"]),
        ), case


def test_every_consistency_vector_gets_its_verdict(shared_data):
    for case in vectors(shared_data, "consistency.jsonl"):
        assert case["wantErr"] == is_refused(
            merkle.check_consistency,
            case,
            old_size=case["size1"],
            old_root=b64decode(case["root1"]),
            size=case["size2"],
            root=b64decode(case["root2"]),
        ), case


@given(st.integers(0, 600))
def test_roots_follow_the_definition(size):
    expected = root_by_definition(LOG.leaves[:size])
    assert merkle.tree_root(size, LOG.hashes) == expected
    assert merkle.root_of([merkle.leaf_hash(leaf) for leaf in LOG.leaves[:size]]) == expected


@given(two_sizes)
def test_inclusion_proofs_satisfy_us_and_an_independent_client(sizes):
    index, size = sizes[0] - 1, sizes[1]
    proof = merkle.prove_inclusion(index, size, LOG.hashes)
    hashed, root = merkle.leaf_hash(LOG.leaves[index]), root_by_definition(LOG.leaves[:size])
    merkle.check_inclusion(index=index, size=size, hashed_leaf=hashed, proof=proof, root=root)
    InclusionProof(index, size, proof).check(hashed, root)


@given(two_sizes)
def test_consistency_proofs_satisfy_us_and_an_independent_client(sizes):
    old_size, size = sizes
    proof = merkle.prove_consistency(old_size, size, LOG.hashes)
    old_root, root = (root_by_definition(LOG.leaves[:count]) for count in sizes)
    merkle.check_consistency(old_size=old_size, old_root=old_root, size=size, root=root, proof=proof)
    ConsistencyProof(old_size, size, proof).check(old_root, root)
